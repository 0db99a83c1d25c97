import json
from io import StringIO

import pytest
from django.core.management import CommandError, call_command
from django.db.models import Value
from django.db.models.functions import Concat

from profiles.core.choices import METHODS
from profiles.models import Comparison, SynonymClass
from wotd.models import Assignment, Document, Rule, Term


def profile(*arguments):
    out = StringIO()
    call_command("profile", *arguments, stdout=out, stderr=StringIO())
    return out.getvalue()


def as_json(*arguments):
    return json.loads(profile(*arguments, "--format", "json"))


@pytest.mark.parametrize("method", METHODS)
def test_every_method_explains_a_name_without_naming_it(news, method):
    found = as_json("Marta Okonski", "--method", method)
    assert (found["entity"], found["method"], found["documents"]) == ("Marta Okonski", method, 18)
    assert len(found["words"]) == 10 and "harbour tax" in " ".join(found["words"]).lower()
    assert not {"marta", "okonski"} & set(" ".join(found["words"]).lower().split())
    assert found["f1"] > 0.9 and 0.5 < found["stability"] <= 1


def test_word_types(news):
    def lengths(kind):
        return [len(word.split()) for word in as_json("okonski", "--words", kind)["words"]]

    assert lengths("single") == [1] * 10
    assert set(lengths("pairs")) == {2}
    assert lengths("merged")[:4] == [1, 2, 1, 2] and len(lengths("merged")) > 10


def test_synonyms_take_one_place(news):
    def places(kind):
        return sum(
            word.lower() in ("harbour", "tax", "harbour tax") for word in as_json("Okonski", "--words", kind)["words"]
        )

    assert places("classes") > 1
    SynonymClass.objects.create(members="harbour tax\nharbour\ntaxes")
    assert places("classes") == 1


def test_the_stop_list_applies(news):
    Rule.objects.create(action=Rule.Action.HIDE, key="harbour-tax")
    assert "harbour" not in profile("Marta", "Okonski").lower()


def test_a_hidden_person_goes_by_surname_too(news):
    Document.objects.filter(title__contains="Renn").update(title=Concat("title", Value(", says Barros")))
    assert "Barros" in profile("Tobias Renn")
    Rule.objects.create(action=Rule.Action.HIDE, key="Ines-Barros")
    assert "Barros" not in profile("Tobias Renn")


def test_a_period_limits_the_documents(news):
    assert as_json("Okonski", "--from", str(news[3]), "--to", str(news[3]))["documents"] == 6


@pytest.mark.parametrize(
    ("arguments", "message"),
    [
        (["Marta Okonsky"], "Did you mean Marta Okonski"),
        (["Okonsky"], "Did you mean Marta Okonski"),
        (["Nobody At All"], "is not a name in the news"),
        (["Okonski", "--to", "2024-03-05"], "No article names Marta Okonski in this period"),
        (["Okonski", "--to", "2020-01-01"], "No day of this period is published"),
        (["Okonski", "--from", "2024-03-07", "--to", "2024-03-05"], "after its end"),
    ],
)
def test_plain_messages(news, arguments, message):
    with pytest.raises(CommandError, match=message):
        profile(*arguments)


def test_an_empty_site_says_what_to_do(db):
    with pytest.raises(CommandError, match="wotd run"):
        profile("Anyone")


def test_a_ranked_name_that_is_too_rare_to_be_stored_is_known(news):
    Term.objects.filter(key="Tobias-Renn").delete()
    assert as_json("tobias renn")["entity"] == "Tobias Renn"


def test_without_peers_the_wider_comparison_is_stated(news):
    assert "all categories, as Sports has too few" in as_json("Ines Barros")["note"]
    Assignment.objects.exclude(document__in=Document.objects.filter(title__contains="Barros")).delete()
    with pytest.raises(CommandError, match="nothing to compare"):
        profile("Ines Barros")


def test_compare_prints_all_six_and_keeps_the_table(news):
    table = profile("Ines Barros", "--compare", "--words", "composed")
    assert all(title in table for title in METHODS.values()) and "ANOVA" in table and "marathon" in table
    assert len(Comparison.objects.get().results) == 30


def test_pruned_articles_are_not_said_to_be_missing(news):
    Document.objects.update(pruned=True, text="")
    with pytest.raises(CommandError, match="no longer kept"):
        profile("Okonski")
