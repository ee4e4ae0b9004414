"""The record of what real budgets have paid for. It knows no database."""
