//! The instructions that a script is compiled to.

use super::value::PlainValue;

pub(super) const REGISTERS: usize = 1024;

/// Variables and intermediate values count up from 1, and constants down from the last.
pub(super) type Register = u16;
/// Takes the values that nothing uses.
pub(super) const UNUSED: Register = 0;

/// A place in the code. While that is being written, it is the number of a label instead.
pub(super) type Target = u16;

/// The outcomes of a comparison that pass, as bits.
pub(super) mod test {
    pub const LESS: u8 = 1;
    pub const EQUAL: u8 = 2;
    pub const GREATER: u8 = 4;
    pub const ANY: u8 = LESS | EQUAL | GREATER;
    /// Marks a case of a `switch`, for which 1 is not 1.0.
    pub const CASE: u8 = 8;
}

/// The registers of a `for` loop, counted from its first.
pub(super) mod walk {
    /// The array, or the next number.
    pub const SOURCE: u16 = 0;
    /// The end of a range, until `StartRange` makes it the number of turns.
    pub const END: u16 = 1;
    pub const STEP: u16 = 2;
    pub const TURNS: u16 = 3;
    /// The two variables that the script sees.
    pub const ITEM: u16 = 4;
    pub const INDEX: u16 = 5;
    pub const SIZE: u16 = 6;
}

#[derive(Clone, Copy)]
pub(super) struct Operands {
    pub to: Register,
    pub a: Register,
    pub b: Register,
}

#[derive(Clone, Copy)]
pub(super) enum Op {
    Copy {
        to: Register,
        from: Register,
    },
    /// As `Copy`, from a register that is not read again, so that its array need not be shared.
    Move {
        to: Register,
        from: Register,
    },
    Add(Operands),
    /// `+=`, which can also push.
    Increase(Operands),
    Subtract(Operands),
    Multiply(Operands),
    Divide(Operands),
    Remainder(Operands),
    Power(Operands),
    And(Operands),
    Or(Operands),
    Xor(Operands),
    ShiftLeft(Operands),
    ShiftRight(Operands),
    Min(Operands),
    Max(Operands),
    /// `to = a[b]`
    Get(Operands),
    /// `to[a] = b`
    Set(Operands),
    /// Its items' registers are in `Bytecode::lists`.
    Array {
        to: Register,
        first: u16,
        length: u16,
    },
    Length {
        to: Register,
        array: Register,
    },
    Push {
        array: Register,
        item: Register,
    },
    /// `to = this.function(a, b)`, by its place in `BUILTINS`.
    Builtin {
        function: u8,
        this: Register,
        operands: Operands,
    },
    /// Forwards only. Whatever jumps back counts the work.
    Jump(Target),
    JumpIf {
        flag: Register,
        is: bool,
        target: Target,
    },
    Compare {
        test: u8,
        a: Register,
        b: Register,
        target: Target,
    },
    Repeat(Target),
    StartRange(Register),
    /// These two end a turn of the loop whose registers start here, and jump back if there is another.
    NextNumber(Register, Target),
    NextItem(Register, Target),
    /// By its place in `Bytecode::recursions`.
    Recur(u16, Target),
    /// Ends a function that calls itself. The outermost call goes on to the next instruction.
    Return {
        function: u16,
    },
    Finish(Register),
    GiveUp,
}

impl Op {
    pub fn target(&mut self) -> Option<&mut Target> {
        match self {
            Self::Jump(target)
            | Self::JumpIf { target, .. }
            | Self::Compare { target, .. }
            | Self::Repeat(target)
            | Self::NextNumber(_, target)
            | Self::NextItem(_, target)
            | Self::Recur(_, target) => Some(target),
            _ => None,
        }
    }
}

/// A call of a function from within itself. It sets aside the registers from `parameters` up to
/// `arguments`, and puts them back on its return.
#[derive(Clone, Copy)]
pub(super) struct Recursion {
    pub function: u16,
    pub parameters: Register,
    pub arguments: Register,
    pub count: u16,
    /// Where the function leaves its value, and where this call wants it.
    pub result: Register,
    pub to: Register,
    /// How many calls lie between the two.
    pub depth: usize,
}

#[derive(Default)]
pub(super) struct Bytecode {
    pub ops: Vec<Op>,
    pub lists: Vec<Register>,
    pub recursions: Vec<Recursion>,
    /// From the last register down.
    pub constants: Vec<PlainValue>,
    /// The items of constant arrays, with which the heap starts.
    pub items: Vec<PlainValue>,
}
