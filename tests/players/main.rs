//! Values, tournaments, matches and the protocols, through the real program.

mod agent;
mod contests;
#[cfg(unix)]
mod grade;
mod levels;
#[cfg(unix)]
mod outside;
mod perfect;
mod program;
#[cfg(unix)]
mod python;
mod spec;
#[cfg(unix)]
mod submissions;
mod ugi;
mod value;
