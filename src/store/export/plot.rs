//! A plot of a line or of dots, which takes the same memory however many points it is given.

use std::ops::RangeInclusive;

/// The plotted area, in the picture's units.
const WIDTH: u64 = 660;
const HEIGHT: u64 = 320;
const LEFT: u64 = 90;
const BOTTOM: u64 = 380;
const BLUE: &str = "#0b57d0";

/// Text made safe to stand between tags. XML has no way to write some characters at all.
pub(super) fn escape(text: &str) -> String {
    let is_forbidden =
        |c: char| c < ' ' && !"\t\n\r".contains(c) || matches!(c, '\u{fffe}' | '\u{ffff}');
    let text = text.replace(is_forbidden, "\u{fffd}");
    text.replace('&', "&amp;").replace('<', "&lt;").replace('>', "&gt;")
}

/// A plot's words, for those who cannot see it and those who can.
pub struct Labels {
    pub title: String,
    pub description: String,
    pub across: String,
    /// Says how to read it, under the title. It may be empty.
    pub key: &'static str,
    /// Along the left side.
    pub up: String,
}

impl Labels {
    /// The start of an SVG that is 800 wide, with these words around an empty middle.
    pub(super) fn frame(&self, height: u64) -> String {
        let (across, up, key) = (escape(&self.across), escape(&self.up), self.key);
        let (title, description) = (escape(&self.title), escape(&self.description));
        let (foot, middle) = (height - 14, height / 2 - 5);
        format!(
            r##"<svg xmlns="http://www.w3.org/2000/svg" class="nimvox" viewBox="0 0 800 {height}" role="img" aria-labelledby="title" aria-describedby="desc" font-family="sans-serif" font-size="14" text-anchor="middle">
<title id="title">{title}</title>
<desc id="desc">{description}</desc>
<rect width="800" height="{height}" fill="#fff"/>
<text x="420" y="32" font-size="18">{title}</text>
<text x="420" y="52">{key}</text>
<text x="420" y="{foot}">{across}</text>
<text transform="translate(18 {middle}) rotate(-90)">{up}</text>
"##
        )
    }
}

/// Round numbers in a range, six at the most.
pub(super) fn ticks(range: RangeInclusive<i128>) -> impl Iterator<Item = i128> {
    let (low, high) = range.into_inner();
    let steps = (0..20).flat_map(|power| [1, 2, 5].map(|first| first * 10_i128.pow(power)));
    let step = steps.into_iter().find(|step| (high - low) / step <= 5).unwrap_or(i128::MAX);
    ((low - 1).div_euclid(step) + 1..=high.div_euclid(step)).map(move |count| count * step)
}

/// The numbers along one side of a plot. They are counted in units of their last decimal place.
#[derive(Clone, Copy)]
pub struct PlotAxis {
    low: i128,
    high: i128,
    places: u32,
}

impl PlotAxis {
    pub fn new(low: i128, high: i128, places: u32) -> Self {
        Self { low, high: high.max(low + 1), places }
    }

    pub fn whole(low: u64, high: u64) -> Self {
        Self::new(low.into(), high.into(), 0)
    }

    pub fn with_zero(self) -> Self {
        Self::new(self.low.min(0), self.high.max(0), self.places)
    }

    /// How far along a side of this length a value lies.
    fn scale(self, value: i128, length: u64) -> u64 {
        let along = value.clamp(self.low, self.high).abs_diff(self.low);
        (along * u128::from(length) / self.high.abs_diff(self.low)) as u64
    }

    /// Each round number as it is written, and how far along it lies.
    fn marks(self, length: u64) -> impl Iterator<Item = (String, u64)> {
        ticks(self.low..=self.high).map(move |tick| {
            let (unit, places) = (10_i128.pow(self.places), self.places as usize);
            let (sign, size) = (if tick < 0 { "-" } else { "" }, tick.abs());
            let text = format!("{sign}{}.{:0places$}", size / unit, size % unit);
            (text.trim_end_matches('0').trim_end_matches('.').into(), self.scale(tick, length))
        })
    }
}

pub struct Plot {
    across: PlotAxis,
    up: PlotAxis,
    /// By column and then by row: does any point fall there?
    dots: Vec<[bool; HEIGHT as usize + 1]>,
    count: u64,
}

impl Plot {
    pub fn new(across: PlotAxis, up: PlotAxis) -> Self {
        let dots = vec![[false; HEIGHT as usize + 1]; WIDTH as usize + 1];
        Self { across, up, dots, count: 0 }
    }

    pub fn add(&mut self, across: i128, up: i128) {
        let (column, row) = (self.across.scale(across, WIDTH), self.up.scale(up, HEIGHT));
        self.dots[column as usize][row as usize] = true;
        self.count += 1;
    }

    /// The SVG without its closing tag, with these points joined by a line in place of the dots.
    pub fn draw_line(&self, points: &[(u64, u64)], labels: &Labels) -> String {
        let mut svg = self.axes(labels);
        let mut path = String::new();
        for &(across, up) in points {
            let x = LEFT + self.across.scale(across.into(), WIDTH);
            let y = BOTTOM - self.up.scale(up.into(), HEIGHT);
            svg += &format!("<circle cx=\"{x}\" cy=\"{y}\" r=\"4\" fill=\"{BLUE}\"/>\n");
            path += &format!("{x},{y} ");
        }
        let style = format!(r#"fill="none" stroke="{BLUE}" stroke-width="2""#);
        svg + format!("<polyline {style} points=\"{}\"/>\n", path.trim_end()).as_str()
    }

    fn axes(&self, labels: &Labels) -> String {
        let mut svg = labels.frame(450);
        for (tick, along) in self.across.marks(WIDTH) {
            let x = LEFT + along;
            svg += &format!("<text x=\"{x}\" y=\"408\">{tick}</text>\n");
        }
        for (tick, along) in self.up.marks(HEIGHT) {
            let y = BOTTOM - along;
            svg += &format!("<path d=\"M84 {y}H756\" stroke=\"#ccc\"/>\n");
            svg += &format!("<text x=\"78\" y=\"{}\" text-anchor=\"end\">{tick}</text>\n", y + 5);
        }
        svg
    }

    /// The SVG without its closing tag.
    pub fn draw(&self, labels: &Labels) -> String {
        let mut svg = self.axes(labels);
        let width = if self.count > 401 { 2 } else { 6 };
        svg +=
            &format!(r#"<path stroke="{BLUE}" stroke-width="{width}" stroke-linecap="round" d=""#);
        for (x, column) in (LEFT..).zip(&self.dots) {
            for (y, _) in (BOTTOM - HEIGHT..).zip(column.iter().rev()).filter(|(_, dot)| **dot) {
                svg += &format!("M{x} {y}h.01");
            }
        }
        svg + "\"/>\n"
    }
}

#[cfg(test)]
mod tests {
    #[test]
    fn only_characters_that_xml_allows_are_written() {
        let all: String = ('\0'..=char::MAX).collect();
        for c in super::escape(&all).chars().map(u32::from) {
            assert!(
                matches!(c, 9 | 10 | 13 | 0x20..=0xd7ff | 0xe000..=0xfffd | 0x10000..),
                "{c:x}"
            );
        }
    }
}
