"""Whether a percentage of 20% stands for 20 or for 0.2 in a piece of arithmetic."""

from decimal import Decimal

from builder.records.formulas.syntax import Node


def product_is_in_points(signs: list[str], operands: list[Node], inherited: bool) -> bool:
    """Whoever divides by 100 is turning a percentage into a fraction by hand."""
    hundreds = [s for s, each in zip(["*", *signs], operands, strict=True) if _is_hundred(each)]
    return all(sign in "/÷" for sign in hundreds) if hundreds else inherited


def sum_is_in_points(operands: list[Node], inherited: bool) -> bool:
    """So is whoever writes 100 - {discount}, though not whoever writes 1 - {discount}."""
    others = [each for each in operands if each.data != "reference"]
    return all(map(_is_hundred, others)) if others else inherited


def _is_hundred(node: Node) -> bool:
    return node.data == "number" and Decimal(str(node.children[0])) == 100
