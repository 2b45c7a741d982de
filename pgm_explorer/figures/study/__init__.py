"""The probe, the slice and the errors."""
