"""What a heading hints at. A hint only chooses among the types that fit every cell."""

import re
from collections.abc import Collection

from builder.records.names import search_key


def _set(text: str) -> frozenset[str]:
    return frozenset(text.split())


KEYS = _set("id uuid guid key code ref reference no nr num number sku codigo nummer numero")
CODES = KEYS | _set(
    "zip zipcode postcode postal postalcode plz cep isbn ean upc gtin barcode iban ssn vat pin "
    "ext extension"
)
PHONES = _set("phone telephone tel mobile cell fax whatsapp telefon telefono telefone movil handy")
MONEY = _set(
    "price amount cost fee revenue salary budget balance paid payment deposit subtotal total spend "
    "spent rent income profit freight mrr arr preis betrag prix montant precio importe prezzo preco"
)
COUNTS = _set("count qty quantity units items hours days weight points score visits orders of")
SHARES = _set("percent percentage pct probability")
RATINGS = _set("rating stars")
DATES = _set("date joined created updated expires dob birthday birthdate born deadline datum fecha")
FLAGS = _set(
    "is has can active enabled disabled paid done completed verified subscribed deleted archived "
    "discontinued flag opt vip approved available"
)
CHOICES = _set(
    "status stage type category priority tier level state phase source rating industry kind "
    "estado etapa statut tipo categoria kategorie"
)
LISTS = _set("tags labels categories skills interests languages genres topics")
PROSE = _set("notes note description comments comment message bio summary details remarks")
NAMES = _set("name title subject nombre nom nome titel titre")
PERSONAL = _set("first last firstname lastname surname full vorname nachname apellido prenom")
PEOPLE = _set("contact customer client lead people person member patient student guest donor")
COMPANIES = _set("company account organization organisation supplier vendor business shipper")
STAFF = _set("employee user staff team people person agent")
ROLES = _set("owner rep manager assignee assigned agent author by salesperson supervisor")
PARENTS = _set("parent manager report supervisor boss referred referrer mentor depend blocked")


def words(name: str) -> list[str]:
    """ "CustomerID" and "customer_id" are both customer, id."""
    spaced = re.sub(r"(?<=[a-z])(?=[A-Z])|(?<=[A-Za-z])(?=\d)", " ", name.replace("#", " no "))
    return re.findall(r"[^\W_]+", search_key(spaced))


def stems(name: str) -> list[str]:
    return [re.sub("(?<=ss)es$|(?<!s)s$", "", re.sub("ies$", "y", word)) for word in words(name)]


def hints(name: str, among: Collection[str]) -> bool:
    return any(word in among for word in words(name) + stems(name))


def ends_with(name: str, among: Collection[str]) -> bool:
    """The last word is the thing itself: "Phone type" is a type, and no phone."""
    return any(word in among for word in words(name)[-1:] + stems(name)[-1:])
