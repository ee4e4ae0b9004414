"""The pages' only way to stored data. Each function raises an AccessError for a stranger."""

from functools import partial

from epsilon_desk.foundation.errors import AccessError
from epsilon_desk.services.actor import Actor
from epsilon_desk.storage import sign_outs
from epsilon_desk.storage.database import Connection, Database, configured
from epsilon_desk.storage.ledger import Ledger
from epsilon_desk.storage.records import record_of, record_with_proof, sealed_entries
from epsilon_desk.storage.releases import find_release
from epsilon_desk_ui.access import visitors
from epsilon_desk_ui.access.policy import Visitor
from epsilon_desk_ui.access.visitors import Credentials

__all__ = [
    "Ledger",
    "actor",
    "database",
    "find_release",
    "ledger",
    "record_of",
    "record_with_proof",
    "sealed_entries",
    "sign_out",
    "visitor_on_record",
]


def actor() -> Actor:
    return visitors.visitor().admitted()


def database() -> Database:
    """A button or a download may keep it, so every transaction asks again who is there."""
    visitor = visitors.visitor()
    visitor.admitted()
    if not visitors.policy().sign_in:
        return configured()
    drawn_for = visitors.DRAWN_FOR.get() or visitor
    return configured().guarded_by(partial(_require, Credentials.of_this_tab(), drawn_for))


def ledger() -> Ledger:
    return Ledger(database())


def visitor_on_record(credentials: Credentials) -> Visitor:
    """With sign-outs on other servers counted."""
    if credentials.identity:
        with configured().reading() as connection:
            _learn_of_sign_out(credentials, connection)
    return credentials.visitor()


def sign_out(credentials: Credentials) -> None:
    """In every tab, and on every server. After a StorageError it holds on this server alone."""
    if identity := credentials.identity:
        visitors.note_sign_out(identity)
        sign_outs.end(configured(), identity.code, identity.began)


def _require(credentials: Credentials, drawn_for: Visitor, connection: Connection) -> None:
    _learn_of_sign_out(credentials, connection)
    if credentials.visitor().admitted() != drawn_for.admitted():
        raise AccessError("Your rights have changed, so nothing was done. Look again.")


def _learn_of_sign_out(credentials: Credentials, connection: Connection) -> None:
    identity = credentials.identity
    if identity and sign_outs.has_ended(connection, identity.code, identity.began):
        visitors.note_sign_out(identity)
