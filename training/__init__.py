"""Makes `kb/reader` from `kb/corpus`. Only this package needs torch, and it is not shipped."""
