"""The words of the day: which terms are unusually frequent, and which of those deserve a slot."""
