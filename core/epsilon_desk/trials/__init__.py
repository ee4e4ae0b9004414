"""What would privacy cost our model? Found out by training on the user's own table."""
