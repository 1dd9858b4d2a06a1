"""What is to come: warnings, odds and first tasks."""
