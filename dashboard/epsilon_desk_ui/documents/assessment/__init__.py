"""The privacy-technique section of an impact assessment: what it says, and its Word file."""
