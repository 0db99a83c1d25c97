"""Ten words for an entity, after Kanhai (2008). Arrays and dataclasses in and out; no Django."""
