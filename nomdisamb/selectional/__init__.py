"""The plausibility of pairs: Lapata, Keller and McDonald (2001), and a learned score beyond it."""
