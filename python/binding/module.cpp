// isowalk._core. It converts values and errors, and leaves all the mathematics to isowalk::runtime.
#include <isowalk/core/cause_name.hpp>

#include "binding.hpp"

namespace isowalk::python {
namespace {

/// A message may quote a file that is not UTF-8.
nb::object message_of(const std::exception& error) {
  const std::string_view text = error.what();
  return nb::steal(PyUnicode_DecodeUTF8(text.data(), static_cast<Py_ssize_t>(text.size()), "replace"));
}

void translate(const std::exception_ptr& thrown, void* refusal_type) {
  const auto raise = [](const nb::object& error) { PyErr_SetObject(error.type().ptr(), error.ptr()); };
  try {
    std::rethrow_exception(thrown);
  } catch (const Interrupted&) {
  } catch (const Refusal& refusal) {
    const nb::object error = nb::handle(static_cast<PyObject*>(refusal_type))(message_of(refusal));
    error.attr("cause") = std::string(name(refusal.cause()));
    raise(error);
  } catch (const std::invalid_argument& error) {
    raise(nb::handle(PyExc_ValueError)(message_of(error)));
  } catch (const std::domain_error& error) {
    raise(nb::handle(PyExc_ZeroDivisionError)(message_of(error)));
  } catch (const std::system_error& error) {
    raise(nb::handle(PyExc_OSError)(error.code().value(), message_of(error)));
  }
}

void bind_refusal(nb::module_& module) {
  const std::string name = nb::cast<std::string>(module.attr("__name__")) + ".Refusal";
  // Never released, since the translator keeps it.
  const nb::handle type = PyErr_NewExceptionWithDoc(
      name.c_str(), "A wrong key, secret, set, point or order. `cause` names the fault, as in 'not_on_curve'.",
      PyExc_ValueError, nullptr);
  if (!type.is_valid()) throw nb::python_error();
  type.attr("cause") = "";
  module.attr("Refusal") = type;
  nb::register_exception_translator(translate, type.ptr());
}

}  // namespace
}  // namespace isowalk::python

NB_MODULE(_core, module) {
  using namespace isowalk::python;
  nb::set_leak_warnings(false);  // A script's globals and a daemon thread's values may outlive the module.
  module.doc() = "The compiled part of isowalk. Use its names through the package.";
  module.attr("version") = isowalk::runtime::build_facts().version;
  bind_refusal(module);
  bind_step(module);
  bind_fields(module);
  bind_curves(module);
  bind_products(module);
  bind_quaternions(module);
  bind_sets(module);
  bind_laboratory(module);
  bind_exchanges(module);
}
