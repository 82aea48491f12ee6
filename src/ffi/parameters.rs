//! Generates the entry points that take a `pname` argument: those that set a parameter from one value or from
//! a vector, and those that query one.

use super::boundary::with_context;
use super::pointers::read_many;
use crate::gl::arguments::{Component, NamedParameter};
use crate::gl::types::GLenum;
use crate::gl::{Context, GlResult};

/// The calls that differ only in their type and form, such as `glFogf` and `glFogiv`.
pub struct ParameterFamily {
    /// Each name that takes several values, with their number. Any other name takes one.
    pub vectors: &'static [(GLenum, usize)],
    /// Whether the forms with one value refuse those names, except in a display list. If not, the missing
    /// values are 0. Mesa's texture calls refuse them and its others do not, and tgl follows it.
    pub scalar_forms_refuse_vectors: bool,
}

impl ParameterFamily {
    /// How many values the parameter called `name` takes.
    #[inline]
    fn count(&self, name: GLenum) -> usize {
        self.vectors.iter().find(|(known, _)| *known == name).map_or(1, |&(_, count)| count)
    }

    /// Runs or compiles `set`, for a call that gives one value.
    #[inline]
    pub fn submit_scalar<T: Component>(
        &self,
        call: &'static str,
        name: GLenum,
        value: T,
        set: impl Fn(&mut Context, &NamedParameter) -> GlResult + Send + Sync + 'static,
    ) {
        with_context(call, |context| {
            let is_refused =
                self.scalar_forms_refuse_vectors && self.count(name) > 1 && !context.lists().is_compiling();
            let parameter = NamedParameter::new(name, [value]);
            context.submit(call, move |context| {
                if is_refused { Err(parameter.unknown_name()) } else { set(context, &parameter) }
            })
        });
    }

    /// Runs or compiles `set`, for a call that gives a pointer to its values.
    ///
    /// # Safety
    /// `values` is null, or has as many values as `name` takes.
    #[inline]
    pub unsafe fn submit_vector<T: Component>(
        &self,
        call: &'static str,
        name: GLenum,
        values: *const T,
        set: impl Fn(&mut Context, &NamedParameter) -> GlResult + Send + Sync + 'static,
    ) {
        with_context(call, |context| {
            // SAFETY: `values` is null, or the caller vouches for as many values as `name` takes.
            let parameter = NamedParameter::new(name, unsafe { read_many(values, self.count(name)) }?);
            context.submit(call, move |context| set(context, &parameter))
        });
    }
}

/// Each row has the entry point for one value and the one for a vector, their arguments before `pname`, the
/// type of their values, and their family. Then comes the path from the context to the method that sets the
/// parameter.
macro_rules! parameter_commands {
    ($($scalar:ident, $vector:ident($($target:ident,)? [$type:ty]) in $family:ident => $($step:ident $(($($none:tt)*))?).+;)*) => {$(
        pub fn $scalar($($target: GLenum,)? pname: GLenum, param: $type) {
            $family.submit_scalar(stringify!($scalar), pname, param, move |context, parameter| {
                context$(.$step$(($($none)*))?)+($($target,)? parameter)
            });
        }

        pub unsafe fn $vector($($target: GLenum,)? pname: GLenum, params: *const $type) {
            // SAFETY: the caller passes as many values as `pname` takes.
            unsafe {
                $family.submit_vector(stringify!($vector), pname, params, move |context, parameter| {
                    context$(.$step$(($($none)*))?)+($($target,)? parameter)
                });
            }
        }
    )*};
}

/// Each row has an entry point, its arguments before the pointer, and the type in which it answers. Then
/// comes the path from the context to the method that gives the `QueryValue`.
macro_rules! queries {
    ($($name:ident($($argument:ident: $argument_type:ty),*) -> $type:ty = $($step:ident $(($($none:tt)*))?).+;)*) => {$(
        pub unsafe fn $name($($argument: $argument_type,)* params: *mut $type) {
            $crate::ffi::boundary::execute_now(stringify!($name), |context| {
                let value = context$(.$step$(($($none)*))?)+($($argument),*)?;
                // SAFETY: the caller has room for as many values as were asked for.
                unsafe { $crate::ffi::pointers::answer(params, &value) }
            });
        }
    )*};
}

pub(super) use parameter_commands;
pub(super) use queries;
