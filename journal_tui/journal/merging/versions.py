"""How much of each device's work a replica holds."""

from typing import TYPE_CHECKING

if TYPE_CHECKING:
    from loro import VersionVector

Version = dict[str, int]
"""By device, the number of its operations."""


def covers(one: Version, other: Version) -> bool:
    return all(one.get(device, 0) >= count for device, count in other.items())


def joined_version(one: Version, other: Version) -> Version:
    return {device: max(one.get(device, 0), other.get(device, 0)) for device in sorted(one | other)}


def shared_version(one: Version, other: Version) -> Version:
    return {device: min(count, other[device]) for device, count in one.items() if device in other}


def from_vector(vector: "VersionVector") -> Version:
    return {f"{peer:016x}": end for peer, (_, end) in sorted(vector.to_spans().inner().items()) if end}


def as_vector(version: Version) -> "VersionVector":
    from loro import ID, VersionVector

    vector = VersionVector()
    for device, count in version.items():
        vector.set_end(ID(int(device, 16), count))
    return vector
