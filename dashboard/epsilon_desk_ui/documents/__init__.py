"""Documents to print, edit and sign. They show the findings that the pages show."""
