"""Subcommands of `epsilon-desk`. None of them needs Streamlit."""
