"""Recognising a binary format by the first bytes of a file."""

import re
from struct import unpack_from

from pgm_explorer.base.errors import InputError

_ZIP = b"PK\x03\x04"
_WORKBOOK = (_ZIP, b"PK\x05\x06", b"\xd0\xcf\x11\xe0")
# A workspace (.rda), or one object (.rds), in R's portable, native or ASCII form.
_R = re.compile(
    rb"RD[XBA][23]\r?\n|X\n\0\0\0[\x02\x03]|B\n[\x02\x03]\0\0\0|A\r?\n[23]\r?\n\d{6}\r?\n1\d{5}\s"
)
_SPSS = (b"$FL2", b"$FL3")
# Before Stata 13 a file begins with its release, its byte order, and a 1.
_STATA = re.compile(rb"<stata_dta>|[\x68-\x73][\x01\x02]\x01")
_UNREADABLE = {
    (b"%PDF-",): "a PDF document, not a table",
    (b"\x89PNG", b"\xff\xd8\xff", b"GIF87a", b"GIF89a"): "a picture, not a table",
    (b"7z\xbc\xaf", b"Rar!\x1a"): "compressed. Unpack it first",
    (b"PAR1\x15",): "a binary Parquet file. Save it as CSV",
    (b"ARROW1\0",): "a binary Feather file. Save it as CSV",
    (b"\x89HDF\r\n",): "a binary HDF5 file. Save the table as CSV",
    (b"SQLite format 3\0",): "an SQLite database. Save the table as CSV",
    (bytes(12) + b"\xc2\xea\x81\x60", b"HEADER RECORD*******"): "a SAS file. Export it as CSV",
}


def is_binary_table(data: bytes) -> bool:
    """Return whether the bytes are in one of the formats that are read, other than text."""
    return any(test(data) for test in (is_workbook, is_matlab, is_numpy, is_r, is_spss, is_stata))


def is_compressed(data: bytes) -> bool:
    """Return whether the bytes are a gzip, xz or bzip2 stream."""
    return data.startswith((b"\x1f\x8b", b"\xfd7zXZ")) or data[4:10] == b"1AY&SY"


def is_zip(data: bytes) -> bool:
    return data.startswith(_ZIP)


def is_tar(data: bytes) -> bool:
    return data[257:265] in (b"ustar\x0000", b"ustar  \0")


def is_workbook(data: bytes) -> bool:
    """Return whether the bytes are in a container that workbooks use, whatever it holds."""
    return data.startswith(_WORKBOOK)


def is_numpy(data: bytes) -> bool:
    if is_zip(data):  # the name of the first member follows its header
        return data[30 : 30 + int.from_bytes(data[26:28], "little")].endswith(b".npy")
    return data.startswith(b"\x93NUMPY")


def is_matlab(data: bytes) -> bool:
    return data.startswith((b"MATLAB 5", b"MATLAB 7")) or _is_matlab_4(data)


def is_r(data: bytes) -> bool:
    return _R.match(data) is not None


def is_spss(data: bytes) -> bool:
    return data.startswith(_SPSS)


def is_stata(data: bytes) -> bool:
    return _STATA.match(data) is not None


def refuse_unreadable_formats(data: bytes, name: str) -> None:
    for signatures, description in _UNREADABLE.items():
        if data.startswith(signatures):
            raise InputError(f"{name} is {description}.")


def _is_matlab_4(data: bytes) -> bool:
    """Check the header of the first matrix, because version 4 has no signature."""
    name = re.match(rb"[A-Za-z]\w{0,63}\0", data[20:85])
    if name is None:
        return False
    headers = (unpack_from(f"{order}5I", data) for order in "<>")
    return any(
        number_type < 2000 and is_complex < 2 and name_length == name.end()
        for number_type, _, _, is_complex, name_length in headers
    )
