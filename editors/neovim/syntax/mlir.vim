" Colours for text that has no semantic tokens, such as a lowering or a hover.
if exists("b:current_syntax")
  finish
endif
let b:current_syntax = "mlir"

syntax iskeyword @,48-57,_,$,.,%

syntax keyword mlirKeyword to step else iter_args reduce init ins outs case default do
syntax keyword mlirKeyword attributes private public nested loc
syntax keyword mlirOperation module func return call
syntax keyword mlirOperator floordiv ceildiv mod min max symbol
syntax keyword mlirType index none bf16 tf32 memref tensor vector complex tuple
syntax keyword mlirType affine_map affine_set dense dense_resource sparse array strided
syntax keyword mlirBoolean true false unit

" Of two matches at one place, the later wins.
syntax match mlirNumber /\<\%(0x\x\+\|\d\+\%(\.\d*\%([eE][-+]\?\d\+\)\?\)\?\)\|x\@1<=\d\+/
syntax match mlirWord /\<\h[[:alnum:]_$]*/ transparent contains=NONE
syntax match mlirType /\%(\<\|x\@1<=\)\%([su]\?i\d\+\|b\?f\d\+\%(E\w\+\)\?\|index\)\>/
syntax match mlirOperation /\<\h[[:alnum:]_$]*\.[[:alnum:]_$.]\+\>\%(\s*=\)\@!/
syntax match mlirValue /%[[:alnum:]_$.-]\+\%(#\d\+\)\?/
syntax match mlirSymbol /@\%([[:alnum:]_$.]\+\|"[^"]*"\)/
syntax match mlirBlock /\^[[:alnum:]_$.-]\+/
syntax match mlirAlias /#[[:alnum:]_$.-]\+/
syntax match mlirType /![[:alnum:]_$.-]\+/
syntax region mlirString start=/"/ skip=/\\./ end=/"\|$/
syntax match mlirComment "//.*" contains=@Spell

highlight default link mlirAlias Macro
highlight default link mlirBlock Label
highlight default link mlirBoolean Boolean
highlight default link mlirComment Comment
highlight default link mlirKeyword Keyword
highlight default link mlirNumber Number
highlight default link mlirOperation Statement
highlight default link mlirOperator Operator
highlight default link mlirString String
highlight default link mlirSymbol Function
highlight default link mlirType Type
highlight default link mlirValue Identifier
