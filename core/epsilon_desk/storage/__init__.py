"""The only code that speaks SQL. docs/formats.md describes what it stores."""
