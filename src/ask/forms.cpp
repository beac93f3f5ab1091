#include "ask/forms.hpp"

#include "ask/reply.hpp"

namespace oddsmith {

Forms forms_for(const Invocation& asked) {
    std::string printed;
    const Reply reply = carry_out(asked, [&](std::string_view piece) { printed += piece; });
    const Document document = reply.document();
    Forms forms{.text = printable(reply.text()),
                .json = reply.json(),
                .html = as_html(document),
                .saved = reply.saved};
    if (asked.format != Format::csv && reply.csv) forms.csv = reply.csv();
    if (asked.format == Format::csv && !asked.output) forms.csv = std::move(printed);
    if (document.has_picture()) forms.svg = as_svg(document);
    return forms;
}

}  // namespace oddsmith
