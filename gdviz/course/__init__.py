"""Runs as people store them: links, and courses of lessons. Start with `built_in.toml`."""
