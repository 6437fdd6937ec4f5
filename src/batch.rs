//! Many positions at once, for training and sampling.
