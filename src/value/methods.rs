//! The explorer and the prover together, behind one call for boards of every size.

use std::sync::Arc;

use super::explorer::Explorer;
use super::groups::Tables;
use super::handover::Handover;
use super::meter::{EXPLORER_COST, Meter};
use super::prover::Prover;
use super::store::Id;
use super::{LEFT, RIGHT, ValueError};
use crate::board::{AnyWord, Bitboard, Word, with_coarse_word};
use crate::{Board, Position, Size, Squares};

/// The explorer's first turn, in its nodes, and the prover's work for each unit of the explorer's. Stones that
/// lie apart may be regions, which only the explorer can tell.
const CONNECTED_TURNS: (u64, u64) = (256, 12);
const SCATTERED_TURNS: (u64, u64) = (1024, 4);
/// On a board of one or two lines, stones fall apart with nearly every move.
const LINEAR_TURNS: (u64, u64) = (1024, 1);
/// With more pairs of neighbours than this for every ten stones, too few groups come twice to be worth valuing.
const MOST_NEIGHBOURS: u32 = 13;

/// Each region's stones and value.
pub(super) type Regions = Vec<(Squares, Id)>;

/// Values positions of any size, on one thread.
pub(super) struct AnyMethods {
    pub(super) tables: Arc<Tables>,
    /// Those for the last size.
    sized: Option<(Size, Box<dyn Methods>)>,
}

impl AnyMethods {
    pub(super) fn new(tables: Arc<Tables>) -> Self {
        Self { tables, sized: None }
    }

    /// The value of `position`, and its `regions` if they are asked for.
    pub(super) fn value(
        &mut self,
        position: &Position,
        regions: Option<&mut Regions>,
        meter: &mut Meter<'_, '_>,
    ) -> Result<Id, ValueError> {
        self.sized.take_if(|(size, _)| *size != position.size());
        let (_, methods) = self.sized.get_or_insert_with(|| {
            // Patterns on an open board mostly need four limbs, which take half the time of seven.
            let methods = match &position.0 {
                AnyWord::Four(board) => Pair::boxed(board, &self.tables),
                _ => with_coarse_word!(position, board => Pair::boxed(board, &self.tables)),
            };
            (position.size(), methods)
        });
        methods.value(position, regions, meter)
    }
}

/// A [`Pair`] on any word.
trait Methods: Send + Sync {
    fn value(
        &mut self,
        position: &Position,
        regions: Option<&mut Regions>,
        meter: &mut Meter<'_, '_>,
    ) -> Result<Id, ValueError>;
}

struct Pair<W> {
    explorer: Explorer<W>,
    prover: Prover<W>,
    board: Bitboard<W>,
}

impl<W: Word> Pair<W> {
    fn boxed(board: &Bitboard<W>, tables: &Arc<Tables>) -> Box<dyn Methods> {
        Box::new(Self { explorer: Explorer::new(board, tables), prover: Prover::new(board), board: *board })
    }
}

impl<W: Word> Methods for Pair<W> {
    /// The explorer is quick where the stones fall apart, and the prover where they do not. Which holds is not
    /// known beforehand, so they take turns, each going on from its tables, until one is done.
    fn value(
        &mut self,
        position: &Position,
        regions: Option<&mut Regions>,
        meter: &mut Meter<'_, '_>,
    ) -> Result<Id, ValueError> {
        let (Self { explorer, prover, board }, mut stones) = (self, position.words::<W>());
        stones.swap(LEFT, position.side_to_move() as usize);
        let all = stones[LEFT] | stones[RIGHT];
        let is_connected = explorer.is_connected(all);
        let (first_turn, share) = match board.size().rows().min(board.size().columns()) {
            ..=2 => LINEAR_TURNS,
            _ if is_connected => CONNECTED_TURNS,
            _ => SCATTERED_TURNS,
        };
        let is_thin = 10 * explorer.count_neighbours(all) <= MOST_NEIGHBOURS * all.count();
        let (mut turn, mut handover) = (first_turn * EXPLORER_COST, is_thin.then(Handover::new));
        let parts = loop {
            if let Some(groups) = meter.turn(turn, &mut |meter| explorer.regions(stones, meter))? {
                break groups;
            }
            let mut prove =
                |meter: &mut Meter<'_, '_>| prover.value(stones, explorer, handover.as_mut(), meter);
            if let Some(value) = meter.turn(share * turn, &mut prove)? {
                // A proof leaves the regions unknown, so where there may be several the explorer has a last turn.
                let has_last_turn = !is_connected && regions.is_some();
                let last =
                    has_last_turn.then(|| meter.turn(turn, &mut |meter| explorer.regions(stones, meter)));
                break match last {
                    Some(Ok(Some(groups))) => groups,
                    Some(Err(ValueError::Stopped)) => return Err(ValueError::Stopped),
                    _ => vec![(all, value)],
                };
            }
            turn += turn / 4;
        };
        if let Some(regions) = regions {
            regions.extend(parts.iter().map(|&(stones, value)| (board.squares(stones), value)));
        }
        parts.iter().try_fold(Id::ZERO, |sum, &(_, value)| explorer.arena.add(sum, value))
    }
}
