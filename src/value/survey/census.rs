//! The values of all the positions of a small board, in a table by their index.
//!
//! Every position is valued anyway, so regions would spare nothing. An entry is the value alone, and only the
//! pages with a position that stands for its images are ever allocated.

use std::sync::atomic::AtomicU32;
use std::sync::atomic::Ordering::{Acquire, Release};
use std::sync::{Arc, OnceLock};

use super::pattern::{Member, Numbering, add, subtract};
use crate::value::arena::Arena;
use crate::value::store::{Id, Options, Store};
use crate::value::{LEFT, RIGHT, ValueError};

const PAGE: usize = 1024;
type Page = [AtomicU32; PAGE];

pub(super) struct Census {
    store: Arc<Store>,
    pages: Vec<OnceLock<Box<Page>>>,
    /// Each way to jump: the step between squares, as a rotation of the bits, and the squares with room for a hop.
    directions: [(u32, u64); 4],
}

impl Census {
    /// A table for a closed pattern, unless even the least that it needs is more than the memory.
    pub(super) fn new(numbering: &Numbering, store: &Arc<Store>) -> Result<Self, ValueError> {
        let (size, count) = (numbering.pattern.size, numbering.pattern.count());
        if count / numbering.symmetries as u64 * size_of::<AtomicU32>() as u64 >= store.memory.limit() as u64
        {
            return Err(store.memory.exhausted());
        }
        let (rows, columns, length) = (size.rows(), size.columns(), count.div_ceil(PAGE as u64) as usize);
        let mask = |has_room: &dyn Fn(usize, usize) -> bool| {
            let squares = (0..size.area()).filter(|square| has_room(square / columns, square % columns));
            squares.fold(0, |mask, square| mask | 1 << square)
        };
        let directions = [
            (1, mask(&|_, column| column + 2 < columns)),
            (63, mask(&|_, column| column >= 2)),
            (columns as u32, mask(&|row, _| row + 2 < rows)),
            (64 - columns as u32, mask(&|row, _| row >= 2)),
        ];
        store.memory.take(length * size_of::<OnceLock<Box<Page>>>())?;
        let pages = (0..length).map(|_| OnceLock::new()).collect();
        Ok(Self { store: Arc::clone(store), pages, directions })
    }

    /// Threads that meet at a position both value it, and agree.
    pub(super) fn value(
        &self,
        member: &Member,
        numbering: &Numbering,
        arena: &mut Arena,
    ) -> Result<Id, ValueError> {
        let key = member.keys[..numbering.symmetries].iter().copied().fold(u64::MAX, u64::min);
        let entry = self.entry(key / 2)?;
        let facing = |arena: &Arena, value| if key % 2 == 1 { arena.negate(value) } else { Ok(value) };
        if let Some(index) = entry.load(Acquire).checked_sub(1) {
            return facing(arena, Id::from_index(index));
        }
        let value = self.expand(member, numbering, arena)?;
        entry.store(facing(arena, value)?.index() + 1, Release);
        Ok(value)
    }

    fn expand(&self, member: &Member, numbering: &Numbering, arena: &mut Arena) -> Result<Id, ValueError> {
        let (mut options, empty) = (Options::default(), !(member.stones[LEFT] | member.stones[RIGHT]));
        for (side, enemy) in [(LEFT, RIGHT), (RIGHT, LEFT)] {
            for (step, room) in self.directions {
                let open = room & member.stones[enemy].rotate_right(step) & empty.rotate_right(2 * step);
                let mut jumpers = member.stones[side] & open;
                while jumpers != 0 {
                    let (mut at, mut child) = (jumpers.trailing_zeros(), Member { ..*member });
                    jumpers &= jumpers - 1;
                    while open >> at & 1 == 1 {
                        let (prey, landing) = ((at + step) % 64, (at + 2 * step) % 64);
                        subtract(&mut child.keys, &numbering.weights[at as usize][side]);
                        subtract(&mut child.keys, &numbering.weights[prey as usize][enemy]);
                        add(&mut child.keys, &numbering.weights[landing as usize][side]);
                        child.stones[side] ^= 1 << at | 1 << landing;
                        child.stones[enemy] ^= 1 << prey;
                        options[side].push(self.value(&child, numbering, arena)?);
                        at = landing;
                    }
                }
            }
        }
        arena.simplify(options)
    }

    /// One more than the index of the value, or zero until that is known.
    #[inline]
    fn entry(&self, index: u64) -> Result<&AtomicU32, ValueError> {
        let slot = &self.pages[(index / PAGE as u64) as usize];
        let page = slot.get().map_or_else(|| self.allocate(slot), |page| Ok(&**page))?;
        Ok(&page[index as usize % PAGE])
    }

    #[cold]
    fn allocate<'a>(&self, slot: &'a OnceLock<Box<Page>>) -> Result<&'a Page, ValueError> {
        self.store.memory.take(size_of::<Page>())?;
        if slot.set(Box::new([const { AtomicU32::new(0) }; PAGE])).is_err() {
            self.store.memory.give_back(size_of::<Page>());
        }
        Ok(slot.get().expect("one thread has set it"))
    }
}

impl Drop for Census {
    fn drop(&mut self) {
        let pages = self.pages.iter().filter(|page| page.get().is_some()).count();
        self.store.memory.give_back(pages * size_of::<Page>() + size_of_val(&*self.pages));
    }
}
