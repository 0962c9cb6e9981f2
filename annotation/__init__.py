"""Roads, frames and labels, and everything people do with them."""
