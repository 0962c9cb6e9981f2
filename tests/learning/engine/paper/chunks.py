import numpy as np


def write_chunks(root, side=64, count=160, dtype=np.float32):
    """GAPs-like chunks in which distress is a dark line, and whose pickle must never be opened."""
    rng = np.random.default_rng(0)
    for subset in ("train", "valid", "test"):
        folder = root / "v2" / f"ZEB_50k_{side}" / subset
        folder.mkdir(parents=True)
        (folder / "chunks_info.pkl").write_bytes(b"not a pickle")
        for number in range(2):
            y = rng.choice([0, 0, 0, 0, 0, 0, 2, 5], count)
            x = rng.normal(0, 0.05, (count, 1, side, side))
            x[y > 0, :, side // 2 : side // 2 + 3] = -0.8
            stem = f"chunks_{side}x{side}_ZEB_50k_{subset}_chunk_{number}"
            np.save(
                folder / f"{stem}_x.npy",
                (x if dtype == np.float32 else (x + 1) * 127.5).astype(dtype),
            )
            np.save(folder / f"{stem}_y.npy", y)
    return root
