//! Drawing a thermograph.

use std::fmt::{self, Write};

use super::{Number, Thermograph};
use crate::Side;

/// The side of the square that the walls are drawn in, in pixels.
const FRAME: f64 = 360.0;
const TOP: f64 = 56.0;
const BOTTOM: f64 = 56.0;
/// A generous width for one character of a label, and the height of one.
const LETTER: [f64; 2] = [8.0, 15.0];
const COLOURS: [&str; 2] = ["#1f5fbf", "#c8372d"];

impl Thermograph {
    /// A plot, as an SVG file. As in the books, the temperature goes up and values grow to the left.
    pub fn to_svg(&self) -> String {
        let mut svg = String::new();
        Plot::new(self).write(&mut svg).expect("a string takes any text");
        svg
    }
}

struct Plot<'a> {
    thermograph: &'a Thermograph,
    /// The temperature at the bottom of the frame.
    coldest: f64,
    /// The value in its middle.
    middle: f64,
    /// Pixels for one unit, on both axes, so that the walls slope at 45 degrees.
    scale: f64,
    /// The room on each side of the frame.
    margin: f64,
}

impl<'a> Plot<'a> {
    fn new(thermograph: &'a Thermograph) -> Self {
        let temperature = thermograph.temperature().to_f64();
        // A hot game shows just enough below zero to tell which way its walls go on.
        let (coldest, hottest) =
            if temperature > 0.0 { ((-temperature / 4.0).max(-1.0), 1.3 * temperature) } else { (-1.0, 0.5) };
        let [left, right] = Side::BOTH.map(|side| stop_at(thermograph.wall(side), coldest));
        let scale = FRAME / (hottest - coldest).max(1.1 * (left - right));
        let numbers = Side::BOTH.into_iter().flat_map(|side| thermograph.wall(side));
        let longest = numbers.flat_map(|&(turn, stop)| [turn, stop]).map(width).fold(0.0, f64::max);
        Self { thermograph, coldest, middle: (left + right) / 2.0, scale, margin: longest + 48.0 }
    }

    fn x(&self, stop: f64) -> f64 {
        self.margin + FRAME / 2.0 - (stop - self.middle) * self.scale
    }

    fn y(&self, temperature: f64) -> f64 {
        TOP + FRAME - (temperature - self.coldest) * self.scale
    }

    fn write(&self, svg: &mut String) -> fmt::Result {
        let (temperature, mean) = (self.thermograph.temperature(), self.thermograph.mean());
        let (left, floor) = (self.margin, TOP + FRAME);
        let (width, height, centre) = (FRAME + 2.0 * left, floor + BOTTOM, left + FRAME / 2.0);
        let caption = format!("temperature {temperature}, mean {mean}");
        writeln!(
            svg,
            r##"<svg xmlns="http://www.w3.org/2000/svg" width="{width}" height="{height}" viewBox="0 0 {width} {height}"
 role="img" font-family="sans-serif" font-size="13" text-anchor="middle">
<title>Thermograph: {caption}</title>
<rect width="100%" height="100%" fill="#fff"/>
<text x="{centre}" y="32" font-size="15">{caption}</text>
<text x="{centre}" y="{}" fill="#555">← better for x (Left) · better for o (Right) →</text>
<text transform="translate(20 {}) rotate(-90)" fill="#555">cooled by</text>
<rect x="{left}" y="{TOP}" width="{FRAME}" height="{FRAME}" fill="none" stroke="#999"/>
<rect x="{left}" y="{:.1}" width="{FRAME}" height="{:.1}" fill="#000" fill-opacity="0.06"/>"##,
            floor + 44.0,
            TOP + FRAME / 2.0,
            self.y(0.0),
            floor - self.y(0.0),
        )?;
        self.write_marks(svg)?;
        for (side, colour) in Side::BOTH.into_iter().zip(COLOURS) {
            let wall = self.thermograph.wall(side);
            let corners = wall.iter().map(|(turn, _)| turn.to_f64()).filter(|&turn| turn > self.coldest);
            let point = |turn| format!("{:.1},{:.1}", self.x(stop_at(wall, turn)), self.y(turn));
            let points = [self.coldest].into_iter().chain(corners).map(point).collect::<Vec<_>>().join(" ");
            writeln!(
                svg,
                r#"<polyline points="{points}" fill="none" stroke="{colour}" stroke-width="2.5"/>"#
            )?;
        }
        let (x, y) = (self.x(mean.to_f64()), self.y(temperature.to_f64()));
        writeln!(
            svg,
            r##"<path d="M{x:.1} {y:.1}V{}m-5 9l5-9l5 9" fill="none" stroke="#222" stroke-width="2.5"/>
<circle cx="{x:.1}" cy="{y:.1}" r="3.5" fill="#222"/>
</svg>"##,
            TOP + 10.0
        )
    }

    /// A line and a label for each corner on both axes, the mast's first, unless the label would touch another.
    fn write_marks(&self, svg: &mut String) -> fmt::Result {
        let walls = Side::BOTH.map(|side| self.thermograph.wall(side));
        let mast = (self.thermograph.temperature(), self.thermograph.mean());
        let bases = walls.map(|wall| (Number::ZERO, stop_at_zero(wall)));
        let corners = walls.into_iter().flat_map(|wall| wall.iter().rev().copied());
        let (mut rows, mut columns) = (Vec::new(), Vec::new());
        for (turn, stop) in [mast].into_iter().chain(bases).chain(corners) {
            if turn.to_f64() < self.coldest {
                continue;
            }
            let (x, y, grey) =
                (self.x(stop.to_f64()), self.y(turn.to_f64()), r##"stroke="#000" opacity="0.15""##);
            if claim(&mut rows, y, LETTER[1]) {
                writeln!(svg, r#"<path d="M{} {y:.1}h{FRAME}" {grey}/>"#, self.margin)?;
                let (x, y) = (self.margin - 8.0, y + 4.5);
                writeln!(svg, r#"<text x="{x}" y="{y:.1}" text-anchor="end">{turn}</text>"#)?;
            }
            if claim(&mut columns, x, width(stop) + LETTER[0]) {
                writeln!(svg, r#"<path d="M{x:.1} {TOP}v{FRAME}" {grey}/>"#)?;
                writeln!(svg, r#"<text x="{x:.1}" y="{}">{stop}</text>"#, TOP + FRAME + 20.0)?;
            }
        }
        Ok(())
    }
}

fn width(label: Number) -> f64 {
    LETTER[0] * label.to_string().len() as f64
}

/// Adds a span of `length` round `middle` to those `taken`, unless it overlaps one.
fn claim(taken: &mut Vec<(f64, f64)>, middle: f64, length: f64) -> bool {
    let is_free = taken.iter().all(|&(other, span)| (other - middle).abs() >= (span + length) / 2.0);
    taken.extend(is_free.then_some((middle, length)));
    is_free
}

fn stop_at(wall: &[(Number, Number)], temperature: f64) -> f64 {
    let next = wall.partition_point(|corner| corner.0.to_f64() <= temperature);
    let (start, stop) = wall[next - 1];
    stop.to_f64() + slope(wall, next) as f64 * (temperature - start.to_f64())
}

/// As [`stop_at`], exactly.
fn stop_at_zero(wall: &[(Number, Number)]) -> Number {
    let next = wall.partition_point(|corner| corner.0 <= Number::ZERO);
    let (start, stop) = wall[next - 1];
    Number::from_units(stop.units() - slope(wall, next) * start.units()).expect("it lies between two corners")
}

/// Of the line that ends at the corner `next`.
fn slope(wall: &[(Number, Number)], next: usize) -> i64 {
    wall.get(next).map_or(0, |corner| corner.1.cmp(&wall[next - 1].1) as i64)
}
