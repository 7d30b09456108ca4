//! The intrinsics of AMDGPU that have rules of their own.

use super::body::BodyVerifier;
use super::calls::Call;
use crate::ir::instructions::Kind;
use crate::ir::release::Rule;
use crate::ir::typing::{Checked, require};
use crate::ir::word::{Tag, Word};
use crate::ir::{AttributeName, CallingConvention as Convention, TypeId};

impl<'a> BodyVerifier<'_, 'a> {
    /// Checks a call of `llvm.amdgcn.` and then `operation`.
    pub(super) fn check_amdgpu(&self, call: Call<'a>, operation: &str) -> Checked {
        let is_scalar = |position: usize| self.argument_names(call, position).has(AttributeName::INREG);
        let space = self.module.ty(self.type_of(call.argument(0))).address_space();
        match operation {
            "cs.chain" => {
                require!(
                    is_scalar(2) && !is_scalar(3) || !self.has(Rule::ChainArguments),
                    "`cs.chain` takes its scalars `inreg`, and its vectors not"
                );
                self.check_chain_call(call)?;
            }
            "set.inactive.chain.arg" => {
                require!(self.is_in_chain(), "this intrinsic needs a function of a chain convention");
                let fits = !is_scalar(1) && self.is_scalar_parameter(call.argument(1)) == Some(false);
                require!(fits, "the value for inactive lanes must be a parameter that is not `inreg`");
            }
            "init.exec.from.input" if self.has(Rule::ExecFromParameter) => require!(
                self.is_scalar_parameter(call.argument(0)) == Some(true),
                "this intrinsic takes a parameter that is `inreg`"
            ),
            "s.prefetch.data" => {
                require!(!matches!(space, Some(2 | 3 | 5 | 7..=9)), "this intrinsic takes global or constant memory");
            }
            "call.whole.wave" => self.check_whole_wave_call(call)?,
            _ if operation.starts_with("cooperative.atomic.") => {
                require!(matches!(space, Some(0 | 1)), "a cooperative atomic takes a generic or global pointer");
                let scope = call.arguments.last().and_then(|&scope| self.tuple(scope));
                require!(matches!(scope, Some([name]) if name.is(Tag::String)), "the scope must hold one string");
            }
            _ if operation.starts_with("mfma.scale") => {
                for (matrix, format) in [(0, 3), (1, 4)] {
                    let ty = self.type_of(call.argument(matrix));
                    let least = [8, 8, 6, 6].get(self.unsigned(call.argument(format)).unwrap_or(4) as usize);
                    let lanes = self.module.vector_shape(ty).filter(|_| self.module.scalar_type(ty) == TypeId::I32);
                    let fits = matches!(lanes, Some((lanes @ (4 | 6 | 8), false)) if lanes >= *least.unwrap_or(&4));
                    require!(fits, "argument {matrix} must be 4, 6 or 8 of i32, and enough for its format");
                }
            }
            _ => {}
        }
        Ok(())
    }

    fn is_in_chain(&self) -> bool {
        matches!(self.function.calling_convention(), Convention::AMDGPU_CS_CHAIN | Convention::AMDGPU_CS_CHAIN_PRESERVE)
    }

    /// Whether a value is `inreg`, if it is a parameter.
    fn is_scalar_parameter(&self, word: Word) -> Option<bool> {
        let names = word.is(Tag::Argument).then(|| self.parameter_names(self.function.attributes(), word.index()));
        Some(names?.has(AttributeName::INREG))
    }

    fn check_chain_call(&self, call: Call<'a>) -> Checked {
        use Convention as C;
        let may_chain = match self.function.calling_convention() {
            C::AMDGPU_CS => true,
            C::AMDGPU_ES | C::AMDGPU_GS | C::AMDGPU_HS | C::AMDGPU_LS | C::AMDGPU_VS => {
                self.has(Rule::ChainsFromShaders)
            }
            _ => self.is_in_chain(),
        };
        require!(may_chain, "a function of this convention cannot call `cs.chain`");
        let marks_end = |inst| self.call_of(inst, "amdgcn.unreachable").is_some();
        let next = self.after(call.inst).and_then(|it| if marks_end(it.id().0) { self.after(it) } else { Some(it) });
        require!(
            next.is_some_and(|next| next.data.kind == Kind::Unreachable) || !self.has(Rule::ChainEndsBlock),
            "`cs.chain` must be followed by `unreachable`"
        );
        Ok(())
    }

    fn check_whole_wave_call(&self, call: Call<'a>) -> Checked {
        let callee = self.as_global(call.argument(0)).and_then(|global| global.as_function());
        let callee = callee.filter(|callee| callee.calling_convention() == Convention::AMDGPU_GFX_WHOLE_WAVE);
        let callee = callee.ok_or("`call.whole.wave` takes a function of the whole-wave convention")?;
        let parameters =
            self.module.ty(callee.value_type()).as_function().map_or(&[][..], |it| it.parameters().words());
        let is_alike = |position: usize| {
            let inreg = AttributeName::INREG;
            self.type_of(call.arguments[position]).0 == parameters[position]
                && self.argument_names(call, position).has(inreg)
                    == self.parameter_names(callee.attributes(), position).has(inreg)
        };
        require!(
            parameters.len() == call.arguments.len() && (1..parameters.len()).all(is_alike),
            "the arguments of `call.whole.wave` must be like the parameters that follow the mask"
        );
        Ok(())
    }
}
