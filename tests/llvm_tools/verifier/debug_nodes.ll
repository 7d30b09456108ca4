!llvm.module.flags = !{!0}
!llvm.dbg.cu = !{!1}
!0 = !{i32 2, !"Debug Info Version", i32 3}
!1 = distinct !DICompileUnit(language: DW_LANG_C, file: !2)
!2 = !DIFile(filename: "a.c", directory: "/")
!3 = !DIBasicType(name: "int", size: 32, encoding: DW_ATE_signed)
!4 = distinct !DISubprogram(name: "f", unit: !1, type: !DISubroutineType(types: !{}), spFlags: DISPFlagDefinition)
!5 = distinct !DISubprogram(name: "g", unit: !1, type: !DISubroutineType(types: !{}), spFlags: DISPFlagDefinition)
!6 = !DILocalVariable(name: "x", scope: !4, type: !3)
!7 = !DILocation(scope: !4)

;; fault: `scope:` must be a subprogram or a lexical block
!named = !{!9}
!9 = !DILocation(scope: !2)
;; fault: `inlinedAt:` must be a location
!named = !{!9}
!9 = !DILocation(scope: !4, inlinedAt: !4)
;; fault: cannot be the declaration of a subprogram
!named = !{!9}
!9 = !DILocation(scope: !DISubprogram(spFlags: 0))
;; fault: `scope:` must be a subprogram or a lexical block
!named = !{!9}
!9 = !DILexicalBlock(scope: !1)
;; fault: a column without a line
!named = !{!9}
!9 = !DILexicalBlock(scope: !4, column: 1)
;; fault: cannot have the operation `DW_OP_addr`
!named = !{!9}
!9 = !{!DIExpression(DW_OP_addr)}
;; fault: lacks an argument
!named = !{!9}
!9 = !{!DIExpression(DW_OP_constu)}
;; fault: only a fragment can follow
!named = !{!9}
!9 = !{!DIExpression(DW_OP_stack_value, DW_OP_deref)}
;; fault: a fragment must end its expression
!named = !{!9}
!9 = !{!DIExpression(DW_OP_LLVM_fragment, 0, 8, DW_OP_deref)}
;; fault: needs two values
!named = !{!9}
!9 = !{!DIExpression(DW_OP_swap)}
;; fault: an entry value must start its expression
!named = !{!9}
!9 = !{!DIExpression(DW_OP_deref, DW_OP_LLVM_entry_value, 1)}
;; fault: a fragment reaches past the 32 bits
!named = !{!9}
!9 = !DIGlobalVariableExpression(var: !DIGlobalVariable(name: "v", type: !3), expr: !DIExpression(DW_OP_LLVM_fragment, 16, 32))
;; fault: a generic node needs a tag
!named = !{!9}
!9 = !GenericDINode(tag: 0)
;; fault: both a count and an upper bound
!named = !{!9}
!9 = !DISubrange(count: 1, upperBound: 1)
;; fault: `count:` must be a constant, a variable or an expression
!named = !{!9}
!9 = !DISubrange(count: !3)
;; fault: `stride:` must be a variable or an expression
!named = !{!9}
!9 = !DIGenericSubrange(count: !6, lowerBound: !6)
;; fault: cannot have the tag `DW_TAG_member`
!named = !{!9}
!9 = !DIBasicType(tag: DW_TAG_member)
;; fault: cannot have the tag `DW_TAG_member`
!named = !{!9}
!9 = !DIStringType(tag: DW_TAG_member)
;; fault: needs a fixed-point encoding
!named = !{!9}
!9 = !DIFixedPointType(encoding: DW_ATE_signed)
;; fault: has a ratio if it is rational
!named = !{!9}
!9 = !DIFixedPointType(encoding: DW_ATE_signed_fixed, kind: Rational, factor: 2)
;; fault: `baseType:` must be a type
!named = !{!9}
!9 = !DISubrangeType(baseType: !2)
;; fault: cannot have the tag `DW_TAG_base_type`
!named = !{!9}
!9 = !DIDerivedType(tag: DW_TAG_base_type, baseType: !3)
;; fault: must be a static member
!named = !{!9}
!9 = !DIDerivedType(tag: DW_TAG_variable, baseType: !3)
;; fault: `scope:` must be a scope
!named = !{!9}
!9 = !DIDerivedType(tag: DW_TAG_typedef, baseType: !3, scope: !6)
;; fault: `file:` must be a file
!named = !{!9}
!9 = !DIDerivedType(tag: DW_TAG_typedef, baseType: !3, file: !3)
;; fault: `extraData:` must be a type
!named = !{!9}
!9 = !DIDerivedType(tag: DW_TAG_ptr_to_member_type, baseType: !3, extraData: !2)
;; fault: `extraData:` must be a constant
!named = !{!9}
!9 = !DIDerivedType(tag: DW_TAG_member, baseType: !3, extraData: !2)
;; fault: must hold one constant
!named = !{!9}
!9 = !DIDerivedType(tag: DW_TAG_member, baseType: !3, extraData: !{})
;; fault: `extraData:` must be a tuple
!named = !{!9}
!9 = !DIDerivedType(tag: DW_TAG_template_alias, baseType: !3, extraData: !2)
;; fault: can have an address space
!named = !{!9}
!9 = !DIDerivedType(tag: DW_TAG_typedef, baseType: !3, dwarfAddressSpace: 1)
;; fault: the base of a set
!named = !{!9}
!9 = !DIDerivedType(tag: DW_TAG_set_type, baseType: !DIBasicType(encoding: DW_ATE_float))
;; fault: cannot have the tag `DW_TAG_member`
!named = !{!9}
!9 = !DICompositeType(tag: DW_TAG_member, name: "a")
;; fault: `elements:` must be a tuple
!named = !{!9}
!9 = !DICompositeType(tag: DW_TAG_structure_type, elements: !3)
;; fault: `elements:` cannot hold null
!named = !{!9}
!9 = !DICompositeType(tag: DW_TAG_structure_type, elements: !{null})
;; fault: `vtableHolder:` must be a type
!named = !{!9}
!9 = !DICompositeType(tag: DW_TAG_structure_type, vtableHolder: !2)
;; fault: `templateParams:` can hold only template parameters
!named = !{!9}
!9 = !DICompositeType(tag: DW_TAG_structure_type, templateParams: !{!3})
;; fault: the flags contradict each other
!named = !{!9}
!9 = !DICompositeType(tag: DW_TAG_structure_type, flags: DIFlagLValueReference | DIFlagRValueReference)
;; fault: the flags contradict each other
!named = !{!9}
!9 = !DICompositeType(tag: DW_TAG_structure_type, flags: DIFlagTypePassByValue | DIFlagTypePassByReference)
;; fault: `DIFlagReservedBit4`
!named = !{!9}
!9 = !DICompositeType(tag: DW_TAG_structure_type, flags: DIFlagReservedBit4)
;; fault: a vector must have one subrange
!named = !{!9}
!9 = !DICompositeType(tag: DW_TAG_array_type, baseType: !3, flags: DIFlagVector, elements: !{})
;; fault: only a variant part
!named = !{!9}
!9 = !DICompositeType(tag: DW_TAG_structure_type, discriminator: !DIDerivedType(tag: DW_TAG_member, baseType: !3))
;; fault: only an array can have
!named = !{!9}
!9 = !DICompositeType(tag: DW_TAG_structure_type, rank: 1)
;; fault: an array needs a base type
!named = !{!9}
!9 = !DICompositeType(tag: DW_TAG_array_type, size: 8)
;; fault: `types:` can hold only types
!named = !{!9}
!9 = !DISubroutineType(types: !{!2})
;; fault: 32 hexadecimal digits
!named = !{!9}
!9 = !DIFile(filename: "a", directory: "", checksumkind: CSK_MD5, checksum: "00")
;; fault: the file of a compile unit needs a name
!llvm.dbg.cu = !{!9}
!9 = distinct !DICompileUnit(language: DW_LANG_C, file: !DIFile(filename: "", directory: ""))
;; fault: `enums:` can hold only enumerations
!llvm.dbg.cu = !{!9}
!9 = distinct !DICompileUnit(language: DW_LANG_C, file: !2, enums: !{!DICompositeType(tag: DW_TAG_union_type)})
;; fault: cannot hold the definition of a subprogram
!llvm.dbg.cu = !{!9}
!9 = distinct !DICompileUnit(language: DW_LANG_C, file: !2, retainedTypes: !{!4})
;; fault: `globals:` can hold only
!llvm.dbg.cu = !{!9}
!9 = distinct !DICompileUnit(language: DW_LANG_C, file: !2, globals: !{!3})
;; fault: `imports:` can hold only
!llvm.dbg.cu = !{!9}
!9 = distinct !DICompileUnit(language: DW_LANG_C, file: !2, imports: !{!3})
;; fault: `macros:` can hold only
!llvm.dbg.cu = !{!9}
!9 = distinct !DICompileUnit(language: DW_LANG_C, file: !2, macros: !{!3})
;; fault: is not listed in `!llvm.dbg.cu`
!named = !{!9}
!9 = distinct !DICompileUnit(language: DW_LANG_C, file: !2)
;; fault: can hold only compile units
!llvm.dbg.cu = !{!2}
;; fault: the only name that can start with
!llvm.dbg.other = !{}
;; fault: a line without a file
!named = !{!9}
!9 = distinct !DISubprogram(unit: !1, spFlags: DISPFlagDefinition, line: 1)
;; fault: `type:` must be a subroutine type
!named = !{!9}
!9 = distinct !DISubprogram(unit: !1, spFlags: DISPFlagDefinition, type: !3)
;; fault: `declaration:` cannot be a definition
!named = !{!9}
!9 = distinct !DISubprogram(unit: !1, spFlags: DISPFlagDefinition, declaration: !4)
;; fault: `thrownTypes:` can hold only types
!named = !{!9}
!9 = distinct !DISubprogram(unit: !1, spFlags: DISPFlagDefinition, thrownTypes: !{!2})
;; fault: `retainedNodes:` can hold only
!named = !{!9}
!9 = distinct !DISubprogram(unit: !1, spFlags: DISPFlagDefinition, retainedNodes: !{!3})
;; fault: holds a node of another scope
!named = !{!9}
!9 = distinct !DISubprogram(unit: !1, spFlags: DISPFlagDefinition, retainedNodes: !{!6})
;; fault: needs a unit
!named = !{!9}
!9 = distinct !DISubprogram(spFlags: DISPFlagDefinition)
;; fault: cannot have a unit
!named = !{!9}
!9 = !DISubprogram(unit: !1, spFlags: 0)
;; fault: cannot have `declaration:`
!named = !{!9}
!9 = !DISubprogram(spFlags: 0, declaration: !DISubprogram(spFlags: 0))
;; fault: `DIFlagAllCallsDescribed`
!named = !{!9}
!9 = !DISubprogram(spFlags: 0, flags: DIFlagAllCallsDescribed)
;; fault: `scope:` must be a scope
!named = !{!9}
!9 = !DINamespace(scope: !6)
;; fault: `declaration:` must be a global variable
!named = !{!9}
!9 = !DICommonBlock(scope: !4, declaration: !3)
;; fault: a module needs a name
!named = !{!9}
!9 = !DIModule(scope: null, name: "")
;; fault: `type:` must be a type
!named = !{!9}
!9 = !DITemplateTypeParameter(type: !2)
;; fault: cannot have the tag `DW_TAG_member`
!named = !{!9}
!9 = !DITemplateValueParameter(tag: DW_TAG_member, value: i8 0)
;; fault: a global variable needs a type
!named = !{!9}
!9 = !DIGlobalVariable(name: "v")
;; fault: a type other than a subroutine's
!named = !{!9}
!9 = !DILocalVariable(scope: !4, type: !DISubroutineType(types: !{}))
;; fault: `scope:` must be a subprogram or a lexical block
!named = !{!9}
!9 = !DILabel(scope: !2, name: "l", file: !2, line: 1)
;; fault: `type:` must be a type
!named = !{!9}
!9 = !DIObjCProperty(type: !2)
;; fault: `entity:` must be a debug-info node
!named = !{!9}
!9 = !DIImportedEntity(tag: DW_TAG_imported_module, scope: !1, entity: !{})
;; fault: cannot have the tag `DW_TAG_member`
!named = !{!9}
!9 = !DIImportedEntity(tag: DW_TAG_member, scope: !1)
;; fault: must be defined or undefined
!named = !{!9}
!9 = !DIMacro(type: DW_MACINFO_end_file, name: "a")
;; fault: a macro needs a name
!named = !{!9}
!9 = !DIMacro(type: DW_MACINFO_define, name: "")
;; fault: a macro file must have the type
!named = !{!9}
!9 = !DIMacroFile(type: DW_MACINFO_define, file: !2)
;; fault in 18: a type with the tag
!n = !{!10}
!10 = !DIDerivedType(tag: DW_TAG_template_alias, name: "Alias", baseType: null)
;; fault in 18: a type with the tag
!n = !{!10}
!10 = !DIDerivedType(tag: 17152, baseType: null)
;; fault in 17: a type with the tag
!n = !{!10}
!10 = !DIDerivedType(tag: DW_TAG_variable, baseType: null, flags: DIFlagStaticMember)
;; fault in 20: a type with the tag
!n = !{!10}
!10 = !DICompositeType(tag: DW_TAG_variant)
;; valid: the latest tags of LLVM 14
!n = !{!10, !11}
!10 = !DICompositeType(tag: DW_TAG_namelist)
!11 = !DIDerivedType(tag: DW_TAG_immutable_type, baseType: !3)
;; fault in 18: needs a count or an upper bound
!n = !{!10}
!10 = !DISubrange(lowerBound: 1)
;; fault in 17: must hold its source
!n = !{!10}
!10 = distinct !DISubprogram(unit: !1, file: !DIFile(filename: "b", directory: "", source: "x"), spFlags: DISPFlagDefinition)
;; fault in 16: can hold only variables, labels and imports
!n = !{!10}
!10 = distinct !DISubprogram(unit: !1, retainedNodes: !{!11}, spFlags: DISPFlagDefinition)
!11 = !DIImportedEntity(tag: DW_TAG_imported_module, scope: !10)
;; fault in 21: a bound cannot be a member
!n = !{!10}
!10 = !DISubrangeType(baseType: !3, lowerBound: !DIDerivedType(tag: DW_TAG_member, baseType: !3))
;; valid: a comparison in an expression
!n = !{!DIExpression(DW_OP_dup, DW_OP_eq)}
;; valid: a negation in an expression
!n = !{!DIExpression(DW_OP_neg)}
;; valid: a rotation in an expression
!n = !{!DIExpression(DW_OP_rot, DW_OP_abs)}
;; fault in 23: a subprogram needs a type
!n = !{!10}
!10 = !DISubprogram(name: "untyped", spFlags: 0)
