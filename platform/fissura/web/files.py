from typing import IO

from django.http import FileResponse


def private_file(file: IO[bytes], content_type: str) -> FileResponse:
    """For content that never changes: the browser may keep it, a shared cache may not."""
    headers = {"Cache-Control": "private, max-age=86400, immutable"}
    return FileResponse(file, content_type=content_type, headers=headers)
