export interface Picked {
  path: string;
  file: File;
}

export interface Selection {
  name: string;
  files: Picked[];
}

export function fromInput(input: HTMLInputElement): Selection {
  const files = [...(input.files ?? [])];
  return selection(files.map((file) => ({ path: file.webkitRelativePath || file.name, file })));
}

export async function fromDrop(transfer: DataTransfer): Promise<Selection> {
  // The items are gone once this handler first waits, so they are all asked at once.
  const found = [...transfer.items].map((item) => {
    const entry = item.webkitGetAsEntry();
    const file = item.getAsFile();
    if (entry) return filesIn(entry);
    return file ? [{ path: file.name, file }] : [];
  });
  return selection((await Promise.all(found)).flat());
}

async function filesIn(entry: FileSystemEntry): Promise<Picked[]> {
  if (entry.isFile) {
    const file = await new Promise<File>((...settle) =>
      (entry as FileSystemFileEntry).file(...settle),
    );
    return [{ path: entry.fullPath.slice(1), file }];
  }
  const reader = (entry as FileSystemDirectoryEntry).createReader();
  const files: Picked[][] = [];
  for (;;) {
    // A reader hands out about a hundred entries at a time.
    const entries = await new Promise<FileSystemEntry[]>((...settle) =>
      reader.readEntries(...settle),
    );
    if (!entries.length) return files.flat();
    files.push(...(await Promise.all(entries.map(filesIn))));
  }
}

function selection(all: Picked[]): Selection {
  const files = all.filter(({ path }) => !/(^|\/)\./.test(path));
  const tops = new Set(files.map(({ path }) => path.split("/")[0]));
  const [only] = tops;
  const today = new Date().toISOString().slice(0, 10);
  return { name: tops.size === 1 && only ? only : `Upload ${today}`, files };
}

/** Paths count from inside a folder that was picked alone, as they do for `fissura import`. */
export function unwrapped({ name, files }: Selection): Picked[] {
  const prefix = `${name}/`;
  if (!files.every(({ path }) => path.startsWith(prefix))) return files;
  return files.map(({ path, file }) => ({ path: path.slice(prefix.length), file }));
}
