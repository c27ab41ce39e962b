//! A plot of a line or of dots, which takes the same memory however many points it is given.

/// The plotted area, in the picture's units.
const WIDTH: u64 = 660;
const HEIGHT: u64 = 320;
const LEFT: u64 = 90;
const BOTTOM: u64 = 380;
const BLUE: &str = "#0b57d0";

/// Text made safe to stand between tags. XML has no way to write some characters at all.
fn escape(text: &str) -> String {
    let is_forbidden =
        |c: char| c < ' ' && !"\t\n\r".contains(c) || matches!(c, '\u{fffe}' | '\u{ffff}');
    let text = text.replace(is_forbidden, "\u{fffd}");
    text.replace('&', "&amp;").replace('<', "&lt;").replace('>', "&gt;")
}

/// A plot's words, for those who cannot see it and those who can.
pub struct Labels {
    pub title: String,
    pub description: String,
    pub across: &'static str,
    /// Says how to read it, under the title. It may be empty.
    pub key: &'static str,
    /// Along the left side.
    pub up: &'static str,
}

impl Labels {
    /// The start of an SVG that is 800 wide, with these words around an empty middle.
    pub(super) fn frame(&self, height: u64) -> String {
        let Self { across, up, key, .. } = self;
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

pub struct Plot {
    last: u64,
    top: u64,
    /// By column and then by row: does any point fall there?
    dots: Vec<[bool; HEIGHT as usize + 1]>,
}

/// Round numbers from 0 to `top`, six at the most.
pub(super) fn ticks(top: u64) -> impl Iterator<Item = u64> {
    let steps = (0..19).flat_map(|power| [1, 2, 5].map(|first| first * 10u64.pow(power)));
    let step = steps.into_iter().find(|step| top / step <= 5).unwrap_or(u64::MAX);
    (0..=top / step).map(move |count| count * step)
}

/// How far along an axis of this length a value lies.
fn scale(value: u64, largest: u64, length: u64) -> u64 {
    (u128::from(value.min(largest)) * u128::from(length) / u128::from(largest)) as u64
}

impl Plot {
    /// For points up to `last` across and `top` up.
    pub fn new(last: u64, top: u64) -> Self {
        let dots = vec![[false; HEIGHT as usize + 1]; WIDTH as usize + 1];
        Self { last: last.max(1), top: top.max(1), dots }
    }

    pub fn add(&mut self, across: u64, up: u64) {
        let (column, row) = (scale(across, self.last, WIDTH), scale(up, self.top, HEIGHT));
        self.dots[column as usize][row as usize] = true;
    }

    /// The SVG without its closing tag, with these points joined by a line in place of the dots.
    pub fn draw_line(&self, points: &[(u64, u64)], labels: &Labels) -> String {
        let mut svg = self.axes(labels);
        let mut path = String::new();
        for &(across, up) in points {
            let x = LEFT + scale(across, self.last, WIDTH);
            let y = BOTTOM - scale(up, self.top, HEIGHT);
            svg += &format!("<circle cx=\"{x}\" cy=\"{y}\" r=\"4\" fill=\"{BLUE}\"/>\n");
            path += &format!("{x},{y} ");
        }
        let style = format!(r#"fill="none" stroke="{BLUE}" stroke-width="2""#);
        svg + format!("<polyline {style} points=\"{}\"/>\n", path.trim_end()).as_str()
    }

    fn axes(&self, labels: &Labels) -> String {
        let mut svg = labels.frame(450);
        for tick in ticks(self.last) {
            let x = LEFT + scale(tick, self.last, WIDTH);
            svg += &format!("<text x=\"{x}\" y=\"408\">{tick}</text>\n");
        }
        for tick in ticks(self.top) {
            let y = BOTTOM - scale(tick, self.top, HEIGHT);
            svg += &format!("<path d=\"M84 {y}H756\" stroke=\"#ccc\"/>\n");
            svg += &format!("<text x=\"78\" y=\"{}\" text-anchor=\"end\">{tick}</text>\n", y + 5);
        }
        svg
    }

    /// The SVG without its closing tag.
    pub fn draw(&self, labels: &Labels) -> String {
        let mut svg = self.axes(labels);
        let width = if self.last > 400 { 2 } else { 6 };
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
