//! Work units: a proof cut into positions that any job runner can solve apart.

mod agenda;
mod dispatcher;
mod merged;
mod opinion;
mod plan;
mod plan_solver;
mod strategy;
mod tree;

pub use merged::Merged;
pub use plan::Plan;
pub use plan_solver::PlanSolver;
