"""Column names that suggest a class, a text, an identifier or a unit."""

import re
from enum import IntEnum


def _word_set(text: str) -> frozenset[str]:
    return frozenset(text.split())


_CLASS = _word_set("class classes label labels target species")
_OUTCOMES = _word_set(
    "outcome diagnosis survived survival died disease default defaulted purchase purchased churn "
    "churned exited attrition fraud admit admitted approved"
)
_LIKE_CLASS = (
    _CLASS
    | _OUTCOMES
    | _word_set(
        "classlabel classification category variety cultivar "
        "klasse classe clase klasa класс 类别 espèce especie specie"
    )
)
_PERHAPS_CLASS = _word_set("kind type group cluster response result status art sorte gruppe groupe")
_TIME = _word_set("year yr month week day date time hour timestamp quarter semester jahr année año")
_PLACE = _word_set("store shop site branch zip zipcode postcode room batch fold seed")
_PREDICTION = _word_set("predicted prediction predictions predict pred preds yhat ypred hat")
_MODELS = _word_set(
    "fitted guess guessed forecast estimated model classifier output lda qda nb bayes knn svm "
    "logit logistic glm rf forest xgb xgboost mlp nn"
)
_TRUTH = _word_set("truth true actual gold observed groundtruth ytrue")
_FREQUENCIES = _word_set(
    "freq frequency frequencies count counts n cases anzahl häufigkeit effectif frecuencia"
)
_COUNTS = _FREQUENCIES | _word_set("age visits children kids siblings rooms years days times total")
_GRADES = _word_set("grade rating quality stage level severity stars digit")

HELD_OUT = "held out"  # the last column of exported points, which marks the test rows
SPLIT_NAMES = _word_set("train training test testing val valid validation dev holdout")
TEXT_NAMES = _word_set(
    "text message document review sentence body content tweet sms email comment headline phrase "
    "texte texto текст"
)
# In a table of documents these name the class column, though spam may be a class as well.
TOPIC_NAMES = _word_set("sentiment polarity topic spam liked language emotion tag")
_NUMBERED = re.compile(r"(v|x|col|column|var|field)[ _]?\d+", re.IGNORECASE)

_ID = _word_set("id uid uuid rowid rownames rowname unnamed")
_NUMBER_WORDS = _word_set("no nr num number index idx code n")
_ROW_NOUNS = _word_set(
    "row case obs observation sample record serial subject patient participant s sl sr "
    "student roll customer client user employee passenger account lfd"
)

_PHONE = _word_set("phone telephone tel mobile cellphone fax telefon téléphone teléfono")
_PERSONAL = _word_set("surname forename firstname lastname fullname username address")
_NAME_OF = _word_set(
    "name first last full given family middle user student patient customer employee participant"
)

_TYPES = _word_set(
    "c d s t continuous discrete string time nominal numeric numerical categorical text number "
    "real float double int integer factor character logical bool boolean object str date "
    "float32 float64 int32 int64 dbl fct chr num class meta ignore weight unit units none"
)
_UNITS = _word_set(
    "m cm mm km µm μm um nm in ft g kg mg lb oz ms min h hr yr years days l ml k °c °f deg rad "
    "hz v n j w pa kpa mmhg mol ppm usd eur count metres meters grams seconds % ‰ $ € £ ° -"
)


class ClassHint(IntEnum):
    """How strongly a column's name says that it holds the classes."""

    NOT = 0
    PERHAPS = 1
    LIKELY = 2
    SURELY = 3


def words(name: str) -> list[str]:
    """Split a name into lower-case words, alike for PassengerId and passenger_id."""
    return re.findall(r"[^\W\d_]+", re.sub(r"(?<=[a-z])(?=[A-Z])", " ", name).lower())


def class_hint(name: str) -> ClassHint:
    parts = words(name)
    if not parts or not _PREDICTION.isdisjoint(parts):
        return ClassHint.NOT
    if len(parts) == 1 and parts[0] in _LIKE_CLASS:
        return ClassHint.SURELY if parts[0] in _CLASS else ClassHint.LIKELY
    if parts[-1] in _CLASS or (parts[0] in _CLASS and parts[-1] in {"name", "id", "code"}):
        return ClassHint.LIKELY
    return ClassHint.PERHAPS if parts[-1] in _PERHAPS_CLASS | _LIKE_CLASS else ClassHint.NOT


def names_outcome(name: str) -> bool:
    return name.lower() in _OUTCOMES


def names_prediction(name: str) -> bool:
    """Tell whether a column may hold a model's predictions."""
    return not (_PREDICTION | _MODELS).isdisjoint(words(name)) and not names_truth(name)


def names_truth(name: str) -> bool:
    return not _TRUTH.isdisjoint(words(name))


def names_frequency(name: str) -> bool:
    """Tell whether a column may say how often each row occurs."""
    return name.lower() in _FREQUENCIES


def names_count(name: str) -> bool:
    """Tell whether a column counts something, as visits and n_children do."""
    parts = words(name)
    if not parts or class_hint(name):
        return False
    return parts[-1] in _COUNTS or (len(parts) > 1 and parts[0] in {"n", "no", "num", "number"})


def names_grade(name: str) -> bool:
    """Tell whether a column of whole numbers holds ordered classes, such as ratings."""
    return not _GRADES.isdisjoint(words(name))


def is_known_name(cell: str) -> bool:
    """Tell whether this is a usual name for a column in a table of documents."""
    if cell.lower() in TEXT_NAMES | TOPIC_NAMES or _NUMBERED.fullmatch(cell):
        return True
    return " " not in cell and len(words(cell)) <= 2 and class_hint(cell) >= ClassHint.LIKELY


def names_identifier(name: str) -> bool:
    parts = words(name)
    if not parts:
        return name in ("#", "№", "...1")
    if parts[0] in _ID or parts[-1] in _ID or parts in (["row", "names"], ["index"]):
        return True
    return len(parts) > 1 and parts[0] in _ROW_NOUNS and set(parts[1:]) <= _NUMBER_WORDS


def names_phone(name: str) -> bool:
    """Tell whether a column holds phone numbers, and not amounts such as mobile revenue."""
    parts = set(words(name))
    qualifiers = _NUMBER_WORDS | _ROW_NOUNS | {"home", "work", "cell", "contact"}
    return bool(parts & _PHONE) and parts <= _PHONE | qualifiers


def names_person(name: str) -> bool:
    """Tell whether a column of text may hold people's names or addresses."""
    parts = set(words(name))
    return bool(parts & _PERSONAL) or ("name" in parts and parts <= _NAME_OF)


def names_time_or_place(name: str) -> bool:
    """Tell whether a column says when or where a row was recorded."""
    parts = words(re.sub(r"(?<=[a-z])of(?=[A-Z])", " ", name))
    return bool(parts) and parts[0] in _TIME | _PLACE and not {"spent", "on", "to", "in"} & {*parts}


def names_split(name: str) -> bool:
    """Tell whether a column flags training or test rows. A bare `test` may be a medical one."""
    parts = set(words(name.lower().replace("istrain", "train").replace("istest", "is test")))
    flags = {"train", "training", "test", "testing", "validation", "holdout"}
    return (
        bool(parts & flags) and parts <= flags | {"is", "in", "set", "flag"} and parts != {"test"}
    )


def may_name_identifier(name: str) -> bool:
    """Tell whether a column with this name is an identifier if its values all differ."""
    parts = words(name)
    parts = [part.removesuffix("id") for part in parts]  # as in customerid
    return bool(parts) and set(parts) <= _NUMBER_WORDS | _ROW_NOUNS - {"s"} and parts != ["n"]


def is_unit_or_type(cell: str) -> bool:
    cell = cell.strip().lower()
    if cell in _TYPES or re.fullmatch(r"[(\[<{].*[)\]>}]|[-=:_ ]+", cell):
        return True
    return all(part in _UNITS for part in re.sub(r"\^?[23²³]", "", cell).split("/"))
