//! The two kinds of weights, and the score that either gives.

use core::ops::{Deref, DerefMut};

use super::network::{self, Network};
use super::tables::{self, Tables};
use crate::eval::{WIN, formulas};
use crate::{Board, Mobility};

#[derive(Clone, Copy)]
#[allow(missing_debug_implementations)]
pub enum Model<'a> {
    /// Version 1 of the file format.
    Tables(&'a Tables),
    /// Version 2.
    Network(&'a Network),
}

/// The score for the side to move.
#[inline(always)]
pub(crate) fn score(model: Model<'_>, board: &impl Board, mobility: Mobility) -> i32 {
    let score = match model {
        _ if mobility.moves[0] == 0 || board.size().rows().max(board.size().columns()) <= 3 => None,
        Model::Tables(tables) => tables::score(tables, board, &mobility),
        Model::Network(network) => network::score(network, board, &mobility),
    };
    match score {
        Some(score) => score.clamp(-WIN / 2, WIN / 2),
        None => formulas::mobility_ratio(&mobility),
    }
}

/// Bytes that start on a cache line, so that none of the network's entries lies across two.
pub(super) struct AlignedBytes {
    padded: Vec<u8>,
    start: usize,
}

impl AlignedBytes {
    const LINE: usize = 64;

    pub(super) fn zeroed(len: usize) -> Self {
        let mut padded = vec![0; len + Self::LINE];
        let start = padded.as_ptr().addr().wrapping_neg() % Self::LINE;
        padded.truncate(start + len);
        Self { padded, start }
    }

    pub(super) fn copy_of(bytes: &[u8]) -> Self {
        let mut copy = Self::zeroed(bytes.len());
        copy.copy_from_slice(bytes);
        copy
    }

    /// Panics if there are fewer than `N`.
    #[inline(always)]
    pub(super) fn as_array<const N: usize>(&self) -> &[u8; N] {
        self.first_chunk().expect("the length was checked")
    }

    pub(super) fn as_array_mut<const N: usize>(&mut self) -> &mut [u8; N] {
        self.first_chunk_mut().expect("the length was checked")
    }
}

impl Deref for AlignedBytes {
    type Target = [u8];

    #[inline(always)]
    fn deref(&self) -> &[u8] {
        &self.padded[self.start..]
    }
}

impl DerefMut for AlignedBytes {
    fn deref_mut(&mut self) -> &mut [u8] {
        &mut self.padded[self.start..]
    }
}

impl Clone for AlignedBytes {
    fn clone(&self) -> Self {
        Self::copy_of(self)
    }
}

impl PartialEq for AlignedBytes {
    fn eq(&self, other: &Self) -> bool {
        **self == **other
    }
}

impl Eq for AlignedBytes {}
