//! The geometry of a board: which of its squares are filled.

/// The most squares a board may have: one for each bit of a `u64`.
pub const MAX_SQUARES: u32 = 64;

/// What a move may remove from a board.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, PartialOrd, Ord)]
pub enum BoardKind {
    /// One square, or two that share an edge.
    Grid,
    /// Two squares that share an edge.
    Cram,
}

/// A square, counted from 0 at the top left.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, PartialOrd, Ord, derive_more::Display)]
#[display("{row}.{column}")]
pub struct Square {
    pub row: u32,
    pub column: u32,
}

/// Squares as they are typed, such as `0.2 0.5`, if there are any.
pub fn typed_squares(squares: &[Square]) -> Option<String> {
    let each = squares.iter().map(Square::to_string);
    Some(each.collect::<Vec<_>>().join(" ")).filter(|typed| !typed.is_empty())
}

/// A rectangle of 1 to 64 squares. Bit `row * columns + column` is set where it is filled.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, PartialOrd, Ord)]
pub struct Shape {
    rows: u8,
    columns: u8,
    bits: u64,
}

impl Shape {
    /// The filled rectangle, if it has 1 to 64 squares.
    pub fn full(rows: u64, columns: u64) -> Option<Self> {
        let area = rows.checked_mul(columns)?;
        (1..=u64::from(MAX_SQUARES)).contains(&area).then(|| Self {
            rows: rows as u8,
            columns: columns as u8,
            bits: u64::MAX >> (64 - area),
        })
    }

    /// The same rectangle with other squares filled. Bits beyond it are dropped.
    pub fn with_bits(self, bits: u64) -> Self {
        let bits = bits & (u64::MAX >> (64 - self.area()));
        Self { bits, ..self }
    }

    pub fn rows(self) -> u32 {
        self.rows.into()
    }

    pub fn columns(self) -> u32 {
        self.columns.into()
    }

    pub fn area(self) -> u32 {
        self.rows() * self.columns()
    }

    pub fn bits(self) -> u64 {
        self.bits
    }

    /// How many squares are filled.
    pub fn count(self) -> u32 {
        self.bits.count_ones()
    }

    /// The square at these coordinates, if it lies on the board.
    pub fn square(self, row: u64, column: u64) -> Option<Square> {
        (row < self.rows.into() && column < self.columns.into())
            .then_some(Square { row: row as u32, column: column as u32 })
    }

    /// The bit of a square of this board.
    pub fn bit(self, square: Square) -> u64 {
        1 << (square.row * self.columns() + square.column)
    }

    pub fn is_filled(self, square: Square) -> bool {
        square.row < self.rows()
            && square.column < self.columns()
            && self.bits & self.bit(square) != 0
    }

    /// The filled squares, row by row.
    pub fn squares(self) -> impl Iterator<Item = Square> + Clone {
        let columns = self.columns();
        (0..self.area())
            .filter(move |index| self.bits >> index & 1 == 1)
            .map(move |index| Square { row: index / columns, column: index % columns })
    }

    /// The same for all boards whose filled squares differ only by sliding, turning and flipping:
    /// the least of the eight forms, in the smallest rectangle.
    pub fn standard_form(self) -> Self {
        let squares: Vec<Square> = self.squares().collect();
        let span = |axis: fn(&Square) -> u32| {
            let least = squares.iter().map(axis).min().unwrap_or(0);
            (least, squares.iter().map(axis).max().unwrap_or(0) - least + 1)
        };
        let ((top, height), (left, width)) = (span(|s| s.row), span(|s| s.column));
        let forms = (0..8).filter_map(|form| {
            let turn = |a, b| if form & 4 == 0 { (a, b) } else { (b, a) };
            let (rows, columns) = turn(height, width);
            let bits = squares.iter().fold(0, |bits, square| {
                let (row, column) = turn(square.row - top, square.column - left);
                let row = if form & 1 == 0 { row } else { rows - 1 - row };
                let column = if form & 2 == 0 { column } else { columns - 1 - column };
                bits | 1 << (row * columns + column)
            });
            Some(Self::full(rows.into(), columns.into())?.with_bits(bits))
        });
        forms.min().unwrap_or(self)
    }

    /// The groups of squares joined by edges, each on the whole rectangle, in reading order.
    pub fn components(self) -> Vec<Self> {
        let columns = self.columns();
        let first_column = (0..self.rows()).fold(0u64, |mask, row| mask | 1 << (row * columns));
        let mut rest = self.bits;
        let mut found = Vec::new();
        while rest != 0 {
            let mut group = rest & rest.wrapping_neg();
            loop {
                let sideways = (group << 1 & !first_column) | (group & !first_column) >> 1;
                let upright = group.unbounded_shl(columns) | group.unbounded_shr(columns);
                let grown = (group | sideways | upright) & rest;
                if grown == group {
                    break;
                }
                group = grown;
            }
            rest ^= group;
            found.push(self.with_bits(group));
        }
        found
    }
}
