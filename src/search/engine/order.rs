//! The order in which a node's moves are tried: by the estimate after each.

use crate::board::JumpId;

/// A move and a score for the side that makes it. The greater is tried first.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub(super) struct Child(i32);

impl Child {
    #[inline(always)]
    pub(super) fn new(estimate: i32, id: JumpId) -> Self {
        Self(estimate << 16 | i32::from(id.0))
    }

    #[inline(always)]
    pub(super) fn estimate(self) -> i32 {
        self.0 >> 16
    }

    #[inline(always)]
    pub(super) fn id(self) -> JumpId {
        JumpId(self.0 as u16)
    }
}

/// One node's part of the stack of children: those that it has deferred, and above them the others.
pub(super) struct MovePicker {
    start: usize,
    deferred: usize,
}

impl MovePicker {
    #[inline(always)]
    pub(super) fn new(stack: &[Child]) -> Self {
        Self { start: stack.len(), deferred: 0 }
    }

    /// Whether only deferred children are left.
    #[inline(always)]
    pub(super) fn is_empty(&self, stack: &[Child]) -> bool {
        stack.len() == self.start + self.deferred
    }

    /// Takes the greatest child, and tells whether it may be deferred, which none is twice.
    /// A scan beats a sort, as most nodes need only the first.
    #[inline(always)]
    pub(super) fn pick(&mut self, stack: &mut Vec<Child>) -> Option<(Child, bool)> {
        let is_fresh = !self.is_empty(stack);
        let (&mut mut greatest, rest) =
            stack[self.start + if is_fresh { self.deferred } else { 0 }..].split_last_mut()?;
        for child in rest {
            (greatest, *child) = (greatest.max(*child), greatest.min(*child));
        }
        stack.pop();
        self.deferred -= usize::from(!is_fresh);
        Some((greatest, is_fresh))
    }

    pub(super) fn defer(&mut self, stack: &mut Vec<Child>, child: Child) {
        stack.insert(self.start, child);
        self.deferred += 1;
    }

    #[inline(always)]
    pub(super) fn finish(self, stack: &mut Vec<Child>) {
        stack.truncate(self.start);
    }
}
