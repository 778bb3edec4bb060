"""YAML's aliases let a few lines stand for gigabytes."""

from yaml import MappingNode, Node, SequenceNode

MOST_GROWTH = 10


def swells(root: Node | None, length: int) -> bool:
    """Whether, with its aliases written out, it is far longer than the text that it was composed from."""
    left = MOST_GROWTH * length
    waiting = [root] if root else []
    while waiting and left >= 0:
        node = waiting.pop()
        left -= len(node.value)
        if isinstance(node, SequenceNode):
            waiting += node.value
        elif isinstance(node, MappingNode):
            waiting += (part for pair in node.value for part in pair)
    return left < 0
