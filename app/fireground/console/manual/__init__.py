"""The manual in docs/, as the launcher's Help shows it."""
