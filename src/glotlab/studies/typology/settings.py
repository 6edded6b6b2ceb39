"""The `typology` section of the settings."""

from typing import Annotated, Any, Literal, Self

from pydantic import BeforeValidator, Field, PositiveFloat, PositiveInt, model_validator

from glotlab.config.types import Section, Several, Text
from glotlab.encoders.jobs import Training
from glotlab.errors import suggest
from glotlab.studies.typology.languages import BUILT_IN, Language

Task = Literal["pos", "sentiment"]
Experiment = Literal["seen_only", "equalised", "size", "distance"]
OWN = "own"  # in a list of languages, all those that the user describes under `languages`


class Equalising(Section):
    """Training stops once the dev score is no more than `below` points under the goal."""

    batch_size: PositiveInt = 8
    validate_every: PositiveInt = 16  # halved whenever a score overshoots
    below: PositiveFloat = 1.0
    above: PositiveFloat = 2.5
    max_steps: PositiveInt = 5000


class SizeSeries(Section):
    source: Text
    sizes: Annotated[Several[PositiveInt], Field(min_length=1)]
    corpus: Text | None = None  # a larger training set than the source's usual one


class TaskSettings(Section):
    sources: Several[Text]
    targets: Several[Text]  # every source is a target too
    max_length: Annotated[int, Field(ge=8)] = 256  # subwords
    train_items: PositiveInt | None = None  # a sample of at most this many; by default all
    dev_items: PositiveInt | None = None
    test_items: PositiveInt | None = None
    training: Training = Training()
    equalised: Equalising | None = None
    size: tuple[SizeSeries, ...] = ()
    translations: dict[Text, Text] = Field(default_factory=dict)  # language -> English text file


def _by_variant(value: Any) -> Any:
    return {"main": value} if isinstance(value, str) else value


class StudySettings(Section):
    models: Annotated[Several[Text], Field(min_length=1)]
    tasks: Annotated[Several[Task], Field(min_length=1)] = ("pos", "sentiment")
    protocol: Literal["corrected", "original"] = "corrected"
    experiments: Several[Experiment] = ()
    languages: dict[Text, Language] = Field(default_factory=dict)
    groupings: dict[Text, dict[Text, Several[Text]]] = Field(default_factory=dict)
    pos: TaskSettings
    sentiment: TaskSettings
    distance_items: Annotated[int, Field(ge=20)] = 1000
    # A table of scores to analyse in place of training, or one for each variant.
    scores: Annotated[dict[Text, Text], BeforeValidator(_by_variant)] = Field(default_factory=dict)
    covariates: Text | None = None

    def known_languages(self) -> dict[str, Language]:
        """The built-in languages, with the user's additions and changes."""
        own = {
            code: BUILT_IN.get(code, Language(name=code)).model_copy(
                update=language.model_dump(exclude_unset=True)
            )
            for code, language in self.languages.items()
        }
        return BUILT_IN | own

    @model_validator(mode="after")
    def _check_languages(self) -> Self:
        known = self.known_languages()
        for code, language in known.items():
            if language.type is None:
                raise ValueError(f"languages.{code} needs a 'type', such as 'agglutinative'.")
        mentions: dict[str, list[str]] = {}
        for task in self.tasks:
            section: TaskSettings = getattr(self, task)
            mentions[f"{task}.sources"] = [code for code in section.sources if code != OWN]
            mentions[f"{task}.targets"] = [code for code in section.targets if code != OWN]
            mentions[f"{task}.size"] = [series.source for series in section.size]
            mentions[f"{task}.translations"] = list(section.translations)
        for name, groups in self.groupings.items():
            members = [code for group in groups.values() for code in group]
            if name == "type" or len(members) > len(set(members)):
                raise ValueError(
                    f"groupings.{name} needs a name other than 'type', and no language twice."
                )
            mentions[f"groupings.{name}"] = members
        for where, codes in mentions.items():
            for code in codes:
                if code not in known:
                    raise ValueError(
                        f"{where} names '{code}', which is not described under 'languages'. "
                        + suggest(code, known)
                    )
        return self
