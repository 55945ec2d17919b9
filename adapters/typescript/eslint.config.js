import typescript from 'typescript-eslint';

export default [
  { ignores: ['src/brett'] },
  ...typescript.configs.recommendedTypeChecked,
  { languageOptions: { parserOptions: { projectService: true } }, rules: { eqeqeq: 'error' } },
];
