"""The name of a statistical test, in plans and in results."""

from typing import Self


class TestId(str):
    """A test's id that knows its parts: TestId("regret", "a", "b") is the string "regret:a-b".

    `by` says whether the groups are conditions, strategies or a score. A test of one block ends in "@" and
    the block's name.
    """

    __test__ = False  # pytest would collect it by its name
    family: str
    groups: tuple[str, ...]
    by: str
    block: str

    def __new__(cls, family: str, *groups: str, by: str = "condition", block: str = "") -> Self:
        name = f"{family}:{'-'.join(groups)}" if groups else family
        id = super().__new__(cls, f"{name}@{block}" if block else name)
        id.family, id.groups, id.by, id.block = family, groups, by, block
        return id

    def at(self, block: str) -> "TestId":
        return TestId(self.family, *self.groups, by=self.by, block=block)

    @property
    def turned(self) -> "TestId":
        return TestId(self.family, *self.groups[::-1], by=self.by, block=self.block)
