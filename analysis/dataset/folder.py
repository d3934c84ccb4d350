"""The files of a data folder, which may come as a .zip."""

from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path, PureWindowsPath
from shutil import copyfileobj
from zipfile import ZIP_DEFLATED, ZIP_STORED, BadZipFile, ZipFile, ZipInfo
from zlib import error as ZlibError

from stimuli.errors import InputError
from stimuli.support.scratch import scratch_folder
from stimuli.support.text import MAX_FILE_MB, check_file
from stimuli.tables import SUFFIXES, UNREAD_SUFFIXES

MAX_UNPACKED_MB = 2 * MAX_FILE_MB
_FILES = {"study.json", "plan.toml"} | {
    stem + suffix for stem in ("participants", "trials", "codebook") for suffix in SUFFIXES + UNREAD_SUFFIXES
}
# ZipFile never gives more than a file's stated size, but only these methods unpack in bounded memory.
_METHODS = (ZIP_STORED, ZIP_DEFLATED)
_ENCRYPTED = 1
_CURE = "Unpack it yourself and name the folder, or download it again"


def is_archive(data: Path) -> bool:
    return data.suffix.lower() == ".zip" and not data.is_dir()


@contextmanager
def data_folder(data: Path) -> Iterator[Path]:
    """`data` itself, or a private scratch folder with the archive's files. Messages name the archive."""
    if not is_archive(data):
        if not data.is_dir():
            raise InputError(
                f"{data} is not a folder. Name the folder or .zip that holds participants.csv and trials.csv."
            )
        yield data
        return
    check_file(data)
    with scratch_folder() as scratch:
        _unpack(data, scratch)
        try:
            yield scratch
        except InputError as error:
            raise InputError(str(error).replace(str(scratch), str(data))) from None


def find_file(folder: Path, *names: str) -> Path | None:
    """A file that may be absent, by any of its `names` in any letter case."""
    return next((file for file in sorted(folder.iterdir()) if file.name.lower() in names), None)


def _unpack(path: Path, out: Path) -> None:
    try:
        with ZipFile(path) as archive:
            for name, member in _data_files(path, archive).items():
                with archive.open(member) as packed, (out / name).open("wb") as file:
                    copyfileobj(packed, file)
    except (BadZipFile, ZlibError, EOFError, NotImplementedError, ValueError):
        raise InputError(f"{path} is damaged, or is not a .zip archive. {_CURE}.") from None


def _data_files(path: Path, archive: ZipFile) -> dict[str, ZipInfo]:
    """Those that lie beside the participants table, whatever folders enclose it."""
    # Windows PowerShell separates folders with backslashes. PureWindowsPath takes both kinds.
    known = {
        place: member
        for member in archive.infolist()
        if (place := PureWindowsPath(member.filename)).name.lower() in _FILES
    }
    folders = sorted({place.parent for place in known if place.stem.lower() == "participants"})
    if not folders:
        raise InputError(f"{path} holds no participants.csv. Is it the right archive?")
    if len(folders) > 1:
        raise InputError(
            f"{path} holds several data folders, such as {folders[0].as_posix()} and "
            f"{folders[1].as_posix()}. Unpack it, and name the one to use."
        )
    files = {place.name: member for place, member in known.items() if place.parent == folders[0]}
    if any(one.flag_bits & _ENCRYPTED or one.compress_type not in _METHODS for one in files.values()):
        raise InputError(f"{path} has a password or an unusual compression. {_CURE}.")
    if sum(member.file_size for member in files.values()) > MAX_UNPACKED_MB * 10**6:
        raise InputError(f"{path} unpacks to more than the limit of {MAX_UNPACKED_MB} MB. {_CURE}.")
    return files
