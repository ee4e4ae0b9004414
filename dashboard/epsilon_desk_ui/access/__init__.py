"""Who may use stored data and uploads. `policy` decides; everything else asks it."""
