"""Usage: wheels.py PREFIX FOLDER

Packs an installation into a wheel in FOLDER.

This is also the build backend of the checkout, which pre-commit installs for the `launchlint-wheel`
hook. That package is empty and depends on the wheel. A backend from an index would keep the hook
from being installed out of a folder of wheels.
"""

from __future__ import annotations

import base64
import hashlib
import re
import sys
import zipfile
from pathlib import Path

ROOT = Path(__file__).resolve().parents[1]
[VERSION] = re.findall(r"project\(launchlint VERSION (\S+)", (ROOT / "CMakeLists.txt").read_text())


def write_wheel(folder: Path, name: str, tag: str, fields: str, files: dict[str, Path]) -> str:
    """`files` are by their paths in the wheel's data folder. Returns the wheel's file name."""
    stem = f"{name.replace('-', '_')}-{VERSION}"
    info = f"{stem}.dist-info"
    contents = {f"{stem}.data/{inside}": file.read_bytes() for inside, file in files.items()}
    contents[f"{info}/LICENSE"] = (ROOT / "LICENSE").read_bytes()
    contents[f"{info}/METADATA"] = (
        f"Metadata-Version: 2.1\nName: {name}\nVersion: {VERSION}\n"
        f"License: Apache-2.0 WITH LLVM-exception\n{fields}\n"
    ).encode()
    contents[f"{info}/WHEEL"] = (
        f"Wheel-Version: 1.0\nGenerator: launchlint\nRoot-Is-Purelib: false\nTag: {tag}\n"
    ).encode()
    record = f"{info}/RECORD,,\n"
    for path, data in contents.items():
        digest = base64.urlsafe_b64encode(hashlib.sha256(data).digest()).rstrip(b"=").decode()
        record += f"{path},sha256={digest},{len(data)}\n"
    contents[f"{info}/RECORD"] = record.encode()

    wheel = folder / f"{stem}-{tag}.whl"
    with zipfile.ZipFile(wheel, "w") as archive:
        for path, data in contents.items():
            entry = zipfile.ZipInfo(path)
            entry.external_attr = (0o100755 if ".data/scripts/" in path else 0o100644) << 16
            archive.writestr(entry, data, zipfile.ZIP_DEFLATED)
    return wheel.name


def build_wheel(
    wheel_directory: str, config_settings: object = None, metadata_directory: object = None
) -> str:
    fields = f"Summary: launchlint's pre-commit hook\nRequires-Dist: launchlint=={VERSION}"
    return write_wheel(Path(wheel_directory), "launchlint-hook", "py3-none-any", fields, {})


def main() -> None:
    prefix, folder = map(Path, sys.argv[1:])
    files = {f"scripts/{file.name}": file for file in sorted(prefix.glob("bin/*"))}
    for file in sorted([*prefix.glob("lib/cmake/**/*"), *prefix.glob("share/**/*")]):
        if file.is_file():
            files[f"data/{file.relative_to(prefix)}"] = file
    fields = "Summary: Static analyzer for CUDA and HIP launch configurations"
    write_wheel(folder, "launchlint", "py3-none-manylinux_2_17_x86_64", fields, files)


if __name__ == "__main__":
    main()
