"""What speaks for or against a candidate tag. Each module gives named numbers, one for each candidate."""
