"""One chart for each view. None of them needs Streamlit."""
