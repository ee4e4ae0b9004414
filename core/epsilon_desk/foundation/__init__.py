"""What every feature shares: errors, fields, figures, findings, charts and wording. Internal."""
