//! `konane ugi`.

use crate::players::DEFAULT_HASH_MB;
use crate::{Failure, options, ugi};

#[derive(Debug, clap::Args)]
pub struct Args {
    /// The table's size, until `setoption` changes it
    #[arg(long, value_name = "MB", default_value_t = DEFAULT_HASH_MB)]
    hash: usize,
    /// The threads to search on, until `setoption` changes them
    #[arg(long, value_name = "N", default_value_t = 1, value_parser = options::threads_parser())]
    threads: usize,
}

impl Args {
    pub fn run(self) -> Result<(), Failure> {
        ugi::serve(self.hash, self.threads)
    }
}
