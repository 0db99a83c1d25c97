import csv
import io

import pytest
from django.contrib.auth.models import User
from django.core.files.uploadedfile import SimpleUploadedFile

from profiles.judging import read_csv
from profiles.models import Comparison, Judgement, Profile, SynonymClass
from tests.jobs import perform_due
from wotd.models import Job

LIST = "/admin/profiles/comparison/"
POOL = ["Erdoğan", *(f"word {letter}" for letter in "abcdefghijklmn")]


def sheet(judge, words, delimiter=","):
    return "".join(f"{judge}{delimiter}{word}{delimiter}{2 if n < 5 else 1}\n" for n, word in enumerate(words))


def test_from_a_comparison_to_its_agreement_with_judges(news, admin_client):
    Job.objects.all().delete()
    page = admin_client.post(f"{LIST}add/", {"name": "okonski", "first": news[3]}, follow=True)
    assert "being compared in the background" in page.text
    perform_due()
    comparison = Comparison.objects.get(name="Marta Okonski")
    address = f"{LIST}{comparison.pk}/"
    assert "ANOVA" in admin_client.get(f"{address}change/").text

    best = next(row["words"] for row in comparison.results if (row["method"], row["word_type"]) == ("ripper", "single"))
    assert "RIPPER" not in admin_client.get(f"{address}judge/").text
    assert "Pick 10 words, not 3" in admin_client.post(f"{address}judge/", {"picked": best[:3]}).text
    admin_client.post(f"{address}judge/", {"picked": best, "favourites": best[:5]})
    blank = csv.DictReader(io.StringIO(admin_client.get(f"{address}words/").content.decode("utf-8-sig")))
    assert [row["word"] for row in blank] == comparison.pool
    upload = SimpleUploadedFile("picks.csv", f"judge,word,score\n{sheet('second', best)}".encode())
    admin_client.post(f"{address}upload/", {"file": upload})
    perform_due()

    page = admin_client.get(f"{address}change/").text
    assert "mean tau-b 1.00" in page and "Spearman" in page
    rows = {row[0]: row[1:] for row in admin_client.get(LIST).context["table"].rows}
    assert rows["RIPPER"][0] == "1"

    second = Judgement.objects.get(judge="second")
    assert f"<b>{best[0]}</b>" in admin_client.get("/admin/profiles/judgement/").text
    admin_client.post(f"/admin/profiles/judgement/{second.pk}/delete/", {"post": "yes"})
    perform_due()
    assert Comparison.objects.get().agreement is None


def test_an_unknown_name_suggests_close_ones(news, admin_client):
    assert "Did you mean Ines Barros?" in admin_client.post(f"{LIST}add/", {"name": "Ines Baros"}).text


@pytest.mark.parametrize("page", ["change", "judge", "upload", "words"])
def test_pages_need_their_permission(db, client, page):
    comparison = Comparison.objects.create(key="A", name="A", first="2024-03-04", last="2024-03-05")
    client.force_login(User.objects.create(username="visitor", is_staff=True))
    assert client.get(f"{LIST}{comparison.pk}/{page}/").status_code == 403


@pytest.mark.parametrize(("delimiter", "encoding"), [(",", "utf-8"), (";", "utf-8-sig"), ("\t", "utf-16")])
def test_sheets_as_spreadsheets_save_them(delimiter, encoding):
    text = delimiter.join(["Judge", "Word", "Score\n"]) + sheet("one", POOL[:10], delimiter)
    found = read_csv((text + sheet("two", POOL[5:], delimiter)).encode(encoding), POOL)
    assert (found["one"]["Erdoğan"], found["one"]["word e"], found["two"]["word e"]) == (2, 1, 2)


@pytest.mark.parametrize(
    ("text", "fault"),
    [
        ("", "must name the columns"),
        ("judge,word,score\n", "No word has a score"),
        ("judge,word,score\none,word a,3", "Line 2: a score is 0, 1 or 2"),
        ("judge,word,score\n,word a,1", "Line 2: name the judge"),
        (f"judge,word,score\n{sheet('one', POOL[:9])}", "one: Pick 10 words, not 9"),
        (f"judge,word,score\n{sheet('one', ['zebra', *POOL[:9]])}", "“zebra” is not among"),
    ],
)
def test_a_faulty_sheet_is_refused_with_its_cause(text, fault):
    with pytest.raises(ValueError, match=fault):
        read_csv(text.encode(), POOL)


def test_a_new_synonym_class_remakes_the_profiles(profiled, admin_client):
    def words():
        stored = Profile.objects.get(key="Lindqvist-Motors", day=profiled[3], days=7)
        return [word["label"] for word in stored.words]

    first, second = words()[:2]
    add = "/admin/profiles/synonymclass/add/"
    assert "at least two" in admin_client.post(add, {"members": first}).text
    admin_client.post(add, {"members": f"{first}, {second}"})
    assert "in another class" in admin_client.post(add, {"members": f"{first}\nother"}).text
    perform_due()
    assert SynonymClass.objects.count() == 1 and len({first, second} & set(words())) == 1
