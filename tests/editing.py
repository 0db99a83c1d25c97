"""Helpers for the tests of decisions and the admin."""

from django.contrib.auth.models import Group, User
from django.test import Client

from wotd.models import Assignment, Category, Day, Document, Run, Story
from wotd.queries import exports

PASSWORD = "a long test password"


def account(name, group):
    user = User.objects.create_user(name, password=PASSWORD, is_staff=True)
    user.groups.add(Group.objects.get(name=group))
    return user


def signed_in(name, group):
    client = Client()
    client.force_login(account(name, group), "django.contrib.auth.backends.ModelBackend")
    return client


def category(slug):
    return Category.objects.get(slug=slug)


def published(day):
    return Day.objects.get(date=day).published_run


def words(day):
    return [word.key for word in exports.words(published(day))]


def names(day):
    return {entity.key: entity for entity in exports.entities(published(day))}


def filed(documents):
    current = Assignment.objects.filter(document__in=documents, run__published_day__isnull=False)
    return set(current.values_list("category__slug", flat=True))


def about(text):
    return Document.objects.filter(title__contains=text)


def story_about(text, day):
    return Story.objects.filter(clusters__run=published(day), clusters__headline__title__contains=text).earliest("slug")


def queued():
    return sorted(Run.objects.active().values_list("day", flat=True))


def stale():
    return list(Day.objects.stale().values_list("date", flat=True))


def act(client, url, action, rows, everything=False):
    data = {"action": action, "_selected_action": rows, "select_across": int(everything), "index": 0}
    return client.post(url, data, follow=True).text
