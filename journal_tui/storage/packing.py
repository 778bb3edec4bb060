"""JSON made small, with a checksum. It works on the bytes, so it needn't know what the JSON says.

Packed: a CRC-32 of the rest; the number of uids; each in 16 bytes; then raw DEFLATE of the JSON, in which
byte N stands for the Nth uid. JSON itself has no bytes below 32.
"""

import zlib
from typing import TypeGuard

from journal_tui.storage.seals import mend_bytes

_UID = b"x" * 32
_DIGITS_AS_X = bytes(ord("x" if byte in b"0123456789abcdef" else " ") for byte in range(256))
"""Searching a text so translated is several times as quick as a regular expression."""
_MOST_UIDS = 31
_SMALL = 20_000
"""Bytes up to which uids are looked for, and the slower search for repeats is worth its time."""

# What records tend to say, for DEFLATE to start from. It is part of the file format: never change it.
_PRIMER = (
    '[["entry",null,{}],["chapter",["person",["setting",{"shelf":0},{"shelf":1},{"body":"","words":'
    '"position":"title":"kind":"open"},{"kind":"record","held_dice":[,"newcomers":{"accepted":["'
    '"fixed":true,"override":true,"secret":true},"group":" enters the story health progress momentum '
    "supply Oracle Roll the contest was still going on strong hit weak hit miss success failure +1 XP "
    '{"op":"set","who":"game","key":"deck/","old":["","new":["{"op":"add","who":"game","key":"'
    '{"who":"game","key":"turn","test":"is","why":"it was {@\1}\'s turn","value":"\1"},'
    '{"op":"set","who":"\1","key":"","old":null,"new":true},{"op":"set","who":"\2","key":"tie/\1/'
    '{"op":"add","who":"\1","key":"tie/\2/favors","amount":-1,"low":0,"high":'
    '{"op":"add","who":"\1","key":"xp","amount":1,"low":0},{"op":"drop","who":"\1","key":"may","item_id":"'
    '{"op":"put","who":"\1","key":"next","item":{"id":"","move":"","other":"\2"},"first":true}],'
    '{"who":"\1","key":"tie/\2/","test":"at-least","why":"{@\1} had a favor from {@\2}","value":1},'
    '"test":"at-most","test":"lacks","test":"filled","why":"{@\2} was an enemy of {@\1}"},'
    '{"who":"\1","key":"next","test":"has","why":" was waiting for {@\1}","value":"'
    '{"who":"\1","key":"house","test":"is","why":"{@\1} was in ","modifier":true},'
    '"relies":[{"who":"\1","key":"next","test":"empty","why":"{@\1} had no move that must come next"},'
    '{"who":"\1","key":"","test":"is","why":"{@\1} had +1 ","value":1,"modifier":true},'
    '{"who":"\1","key":"forward","test":"is","why":"{@\1} had no forward","value":0,"modifier":true},'
    '{"who":"\1","key":"consequence","test":"empty","why":"{@\1} didn\'t have a consequence",'
    '"modifier":true}],"people":["\1","\2"],"roll":{"dice":[],"sides":[6,6],"total":7,"result":"weak",'
    '"modifier":1,"modifiers":[{"amount":1,"reason":""},{"amount":-1,"reason":"follow-up"}]},'
    '"answers":[["dice",[1,2]],["choice","]]}{"request":{"action":"","settings":{"dice":"'
    '","actor":"\1","other":"\2","nonce":""},"lines":[{"text":"{@\1} · · {@\2} · weak hit",'
    '"level":"brief","role":"title"},{"text":"[3][4] +1 = ","role":"dice"},{"text":"; next: Get Out of '
    '"},{"text":"Write the ","role":"prompt"}],"changes":[{"op":"drop","who":"\1","key":"next","item_id":"'
).encode()


class Garbled(ValueError):
    """It is not what `pack` made."""


def pack(json: str) -> bytes:
    data = json.encode()
    small = len(data) <= _SMALL
    uids = []
    for number in range(1, _MOST_UIDS + 1) if small else ():
        at = data.translate(_DIGITS_AS_X).find(_UID)
        if at < 0 or number in data:  # as it may be in JSON that was laid out by hand
            break
        uids.append(data[at : at + len(_UID)])
        data = data.replace(uids[-1], bytes([number]))
    packer = zlib.compressobj(9 if small else 4, wbits=-15, memLevel=4 if small else 8, zdict=_PRIMER)
    rest = (
        bytes([len(uids)]) + bytes.fromhex(b"".join(uids).decode()) + packer.compress(data) + packer.flush()
    )
    return zlib.crc32(rest).to_bytes(4) + rest


def is_whole(packed: object) -> TypeGuard[bytes]:
    return (
        isinstance(packed, bytes) and len(packed) > 5 and zlib.crc32(packed[4:]) == int.from_bytes(packed[:4])
    )


def unpack(packed: object) -> bytes:
    if not is_whole(packed):
        raise Garbled
    end = 5 + 16 * packed[4]
    try:
        data = zlib.decompressobj(-15, _PRIMER).decompress(packed[end:])
    except zlib.error:
        raise Garbled from None
    for number, start in enumerate(range(5, end, 16), 1):
        data = data.replace(bytes([number]), packed[start : start + 16].hex().encode())
    return data


def unpack_mended(packed: object) -> bytes | None:
    """What it held, even with one bit flipped."""
    if not isinstance(packed, bytes) or (rest := mend_bytes(packed[4:], int.from_bytes(packed[:4]))) is None:
        return None
    try:
        return unpack(zlib.crc32(rest).to_bytes(4) + rest)
    except Garbled:
        return None
