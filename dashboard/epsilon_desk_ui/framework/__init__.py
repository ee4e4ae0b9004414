"""What every page is built from. It knows no feature, and importing it loads no Streamlit."""
