//! Chains of indexes, properties and methods, such as `rows[i].len()`, and assignment to them.
//!
//! As in rhai, every argument of a chain is worked out before its first link runs. An item that is
//! changed is taken out of its array, and then put back.

use rhai::{ASTFlags, Expr};

use super::super::code::{Op, Operands, Register};
use super::{Access, Compiler, Lowered, NotPlain, Operand, Slot};

const PROPERTIES: &[&str] =
    &["len", "is_empty", "is_zero", "is_odd", "is_even", "floor", "ceiling", "round"];

enum Link<'e> {
    Index(&'e Expr),
    Property(&'e str),
    Method(&'e str, &'e [Expr]),
}

impl<'e> Link<'e> {
    fn arguments(&self) -> &'e [Expr] {
        match *self {
            Self::Index(index) => std::slice::from_ref(index),
            Self::Property(_) => &[],
            Self::Method(_, arguments) => arguments,
        }
    }
}

/// A chain's root and links. In the tree, each link but the last starts the rest of the chain.
fn unchain(mut node: &Expr) -> Lowered<(&Expr, Vec<Link<'_>>)> {
    let (Expr::Dot(first, ..) | Expr::Index(first, ..)) = node else {
        return Ok((node, Vec::new()));
    };
    let mut links = Vec::new();
    while let Expr::Dot(parts, flags, _) | Expr::Index(parts, flags, _) = node {
        let (link, is_last) = match &parts.rhs {
            Expr::Dot(rest, ..) | Expr::Index(rest, ..) if !flags.contains(ASTFlags::BREAK) => {
                (&rest.lhs, false)
            }
            last => (last, true),
        };
        links.push(match (node, link) {
            // This is `?.` or `?[`.
            _ if flags.contains(ASTFlags::NEGATED) => return Err(NotPlain),
            (Expr::Index(..), index) => Link::Index(index),
            (_, Expr::MethodCall(call, _)) => Link::Method(&call.name, &call.args),
            (_, Expr::Property(names, _)) => Link::Property(&names.2),
            _ => return Err(NotPlain),
        });
        if is_last {
            break;
        }
        node = &parts.rhs;
    }
    Ok((&first.lhs, links))
}

/// The arrays and indexes that lead to an item, from the outermost.
type Path = Vec<(Slot, Register)>;

impl Compiler<'_> {
    pub(super) fn chain(&mut self, chain: &Expr, to: Register) -> Lowered {
        let (root, links) = unchain(chain)?;
        let mut operands = self.operands(links.iter().flat_map(Link::arguments).chain([root]))?;
        let mut current = operands.pop().ok_or(NotPlain)?;
        let receivers = self.receivers.len();
        if let Operand::Value(root) = current {
            // A literal or a constant of the top level is copied, and so is never locked.
            if root.register < self.free {
                self.receivers.push(root.register);
            }
            // A method may change the root, which must not change an argument.
            for operand in &mut operands {
                if operand.slot().is_ok_and(|slot| slot.register == root.register) {
                    let copy = self.temporary()?;
                    self.assign(copy.register, root)?;
                    *operand = Operand::Value(copy);
                }
            }
        }
        let (mut rest, mut path) = (&operands[..], Path::new());
        for (index, link) in links.iter().enumerate() {
            let arguments = rest.split_off(..link.arguments().len()).ok_or(NotPlain)?;
            let register = if index + 1 == links.len() { to } else { self.allocate(1)? };
            let uses = self.uses.len();
            match *link {
                Link::Index(_) => {
                    let (array, index) = (current.slot()?, arguments[0].slot()?.register);
                    current = Operand::Value(self.item(array, index, register, &mut path)?);
                    continue;
                }
                Link::Property(name) if PROPERTIES.contains(&name) => {
                    self.builtin(name, &current, &[], register)?;
                }
                Link::Property(_) => return Err(NotPlain),
                Link::Method(name, _) => self.method(name, &current, arguments, register)?,
            }
            let is_changed = |it: &Operand| {
                it.slot().is_ok_and(|it| self.uses[uses..].contains(&(it.register, true)))
            };
            // A closure may have changed a variable that is still to be read as an argument.
            if operands.iter().any(is_changed) {
                return Err(NotPlain);
            }
            if let Operand::Value(this) = current
                && is_changed(&current)
            {
                self.put_back(this.register, &path)?;
            }
            path.clear();
            current = Operand::Value(Slot { register, access: Access::Temporary });
        }
        self.receivers.truncate(receivers);
        Ok(())
    }

    fn item(
        &mut self,
        array: Slot,
        index: Register,
        to: Register,
        path: &mut Path,
    ) -> Lowered<Slot> {
        self.emit(Op::Get(Operands { to, a: array.register, b: index }))?;
        path.push((array, index));
        Ok(Slot { register: to, ..array })
    }

    fn put_back(&mut self, mut item: Register, path: &[(Slot, Register)]) -> Lowered {
        for &(array, index) in path.iter().rev() {
            let to = self.change(array)?;
            self.emit(Op::Set(Operands { to, a: index, b: item }))?;
            item = to;
        }
        Ok(())
    }

    /// `place = value`, or the same with an operator before the `=`.
    pub(super) fn store(
        &mut self,
        place: &Expr,
        operator: Option<fn(Operands) -> Op>,
        value: &Expr,
    ) -> Lowered {
        let (root, links) = unchain(place)?;
        if !links.iter().all(|link| matches!(link, Link::Index(_))) {
            return Err(NotPlain);
        }
        let indexes = links.iter().flat_map(Link::arguments);
        let operands = self.operands([root, value].into_iter().chain(indexes))?;
        let slots = operands.iter().map(Operand::slot).collect::<Lowered<Vec<_>>>()?;
        let (mut current, value, mut path) = (slots[0], slots[1], Path::new());
        for (at, index) in slots.iter().enumerate().skip(2) {
            if at + 1 == slots.len() && operator.is_none() {
                path.push((current, index.register));
                return self.put_back(value.register, &path);
            }
            let register = self.allocate(1)?;
            current = self.item(current, index.register, register, &mut path)?;
        }
        let to = self.change(current)?;
        match operator {
            Some(operator) => self.emit(operator(Operands { to, a: to, b: value.register }))?,
            None => self.assign(to, value)?,
        }
        self.put_back(to, &path)
    }
}
