"""What a column can hold, and where each person's cells are in a row."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from enum import StrEnum
from typing import TypeAlias

from games.base.phrases import Phrase, say
from tournaments.clubs.lists.rows import TextRow


class Role(StrEnum):
    NAME = "name"
    FIRST_NAME = "first-name"
    MIDDLE_NAME = "middle-name"
    LAST_NAME = "last-name"
    MEMBER_NUMBER = "member-number"
    EMAIL = "email"
    RATING = "rating"
    TAGS = "tags"
    REPRESENTS = "represents"
    TEAM = "team"
    PAIR = "pair"
    PAIR_TAGS = "pair-tags"
    PARTNER = "partner"
    PARTNER_FIRST_NAME = "partner-first-name"
    PARTNER_MIDDLE_NAME = "partner-middle-name"
    PARTNER_LAST_NAME = "partner-last-name"
    PARTNER_MEMBER_NUMBER = "partner-member-number"
    PARTNER_EMAIL = "partner-email"
    PARTNER_RATING = "partner-rating"
    PARTNER_TAGS = "partner-tags"

    @property
    def label(self) -> Phrase:
        if self in LABELS:
            return LABELS[self]
        return say("Partner: %(what)s", what=LABELS[Role(self.removeprefix("partner-"))])

    @property
    def of_partner(self) -> "Role":
        return Role.PARTNER if self is Role.NAME else Role(f"partner-{self}")


LABELS: Mapping[Role, Phrase] = {
    Role.NAME: say("Name"),
    Role.FIRST_NAME: say("First name"),
    Role.MIDDLE_NAME: say("Middle name"),
    Role.LAST_NAME: say("Last name"),
    Role.MEMBER_NUMBER: say("Member number"),
    Role.EMAIL: say("E-mail"),
    Role.RATING: say("Rating"),
    Role.TAGS: say("Tags"),
    Role.REPRESENTS: say("Represents"),
    Role.PAIR_TAGS: say("Tags of both players"),
    Role.TEAM: say("Team name"),
    Role.PAIR: say("Both players, as in “Ada & Ben”"),
    Role.PARTNER: say("Partner"),
}
NAME_PARTS = (Role.NAME, Role.FIRST_NAME, Role.MIDDLE_NAME, Role.LAST_NAME)
DETAILS = (Role.MEMBER_NUMBER, Role.EMAIL, Role.RATING)

# The role of each column from the left, or None for one that is ignored.
Roles: TypeAlias = Sequence[Role | None]


@dataclass(frozen=True, slots=True)
class Choice:
    """How an organiser says to read a list. Without `first_row`, any header is looked for."""

    roles: Roles
    first_row: int | None = None


@dataclass(frozen=True, slots=True)
class Column:
    """A column as a preview shows it. Its `title` is its heading, or else its letter."""

    title: str
    examples: Sequence[str]
    role: Role | None


@dataclass(frozen=True, slots=True)
class Layout:
    """How a list was read, or as much of that as could be worked out."""

    columns: Sequence[Column]
    first_row: int

    @property
    def ignored(self) -> list[str]:
        return [each.title for each in self.columns if each.examples and each.role is None]


@dataclass(frozen=True, slots=True)
class PersonColumns:
    """The cells of `name` are joined in this order."""

    name: Sequence[int]
    tags: Sequence[int]
    member_number: int | None
    email: int | None
    rating: int | None

    def name_in(self, row: TextRow) -> str:
        return " ".join(part for column in self.name if (part := row.cell(column)))

    def has_details(self, row: TextRow) -> bool:
        return any(map(row.cell, (self.member_number, self.email, self.rating)))


def column_of(roles: Roles, role: Role) -> int | None:
    return roles.index(role) if role in roles else None


def person_columns(roles: Roles, *, partner: bool = False) -> PersonColumns:
    def own(role: Role) -> Role:
        return role.of_partner if partner else role

    name = [at for part in NAME_PARTS for at, role in enumerate(roles) if role is own(part)]
    tags = [at for at, role in enumerate(roles) if role in (own(Role.TAGS), Role.PAIR_TAGS)]
    return PersonColumns(name, tags, *(column_of(roles, own(detail)) for detail in DETAILS))


def fault_in(roles: Roles) -> Phrase | None:
    """Why an organiser's choice cannot be followed, if it cannot."""
    first, partner = person_columns(roles), person_columns(roles, partner=True)
    if bool(first.name) == (Role.PAIR in roles) or (partner.name and not first.name):
        return say("Choose either the columns that hold names, or one that holds both players.")
    once = [role for role in roles if role and not role.endswith(("-name", "tags"))]
    if twice := next((role for role in once if once.count(role) > 1), None):
        return say("Only one column can be “%(role)s”.", role=twice.label)
    return None
